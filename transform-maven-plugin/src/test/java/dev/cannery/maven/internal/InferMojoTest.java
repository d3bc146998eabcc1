package dev.cannery.maven.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.maven.api.plugin.testing.InjectMojo;
import org.apache.maven.api.plugin.testing.MojoExtension;
import org.apache.maven.api.plugin.testing.MojoTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@MojoTest
class InferMojoTest {
    @TempDir
    private Path folder;

    @Test
    void writesThePipelineAndNeverOverwritesOne(@InjectMojo(goal = "infer") InferMojo mojo) throws Exception {
        Path sample = Files.writeString(folder.resolve("stock.csv"), "sku,left\n1,2\n");
        Path pipelines = folder.resolve("src/main/pipelines");
        MojoExtension.setVariableValueToObject(mojo, "file", sample.toString());
        MojoExtension.setVariableValueToObject(mojo, "pipelines", pipelines.toFile());
        mojo.execute();

        assertThatThrownBy(mojo::execute).hasMessageContaining("stock.yaml exists already");
        MojoExtension.setVariableValueToObject(mojo, "pipeline", "bare");
        MojoExtension.setVariableValueToObject(mojo, "header", false);
        mojo.execute();

        assertThat(pipelines.resolve("stock.yaml"))
                .content()
                .startsWith("params:")
                .contains("sku: bigint");
        assertThat(pipelines.resolve("bare.yaml")).content().contains("header: false", "column2: string");
    }
}
