package dev.cannery.maven.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cannery.api.Pipeline;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Set;
import javax.inject.Inject;
import org.apache.maven.api.plugin.testing.InjectMojo;
import org.apache.maven.api.plugin.testing.MojoExtension;
import org.apache.maven.api.plugin.testing.MojoTest;
import org.apache.maven.artifact.Artifact;
import org.apache.maven.artifact.DefaultArtifact;
import org.apache.maven.artifact.handler.DefaultArtifactHandler;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugin.descriptor.PluginDescriptor;
import org.apache.maven.project.MavenProject;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@MojoTest
class GenerateMojoTest {
    private static final String PIPELINE = """
            sources: [{name: t, file: in.csv, schema: {fields: {id: int}}}]
            sinks: [{name: out, file: out.csv}]
            """;

    @Inject
    private MavenProject project;

    @TempDir
    private Path folder;

    private GenerateMojo mojo;

    @BeforeEach
    void configure(@InjectMojo(goal = "generate") GenerateMojo generate) throws Exception {
        mojo = generate;
        MojoExtension.setVariableValueToObject(
                mojo, "pipelines", Files.createDirectory(folder.resolve("yaml")).toFile());
        MojoExtension.setVariableValueToObject(
                mojo, "outputDirectory", folder.resolve("java").toFile());
        MojoExtension.setVariableValueToObject(
                mojo, "workDirectory", folder.resolve("work").toFile());
        MojoExtension.setVariableValueToObject(mojo, "plugin", new PluginDescriptor());
        DefaultArtifactHandler jar = new DefaultArtifactHandler("jar");
        jar.setAddedToClasspath(true);
        Artifact runtime = new DefaultArtifact("dev.cannery", "runtime-min", "1", "compile", "jar", "", jar);
        runtime.setFile(new File(Pipeline.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toURI()));
        project.setArtifacts(Set.of(runtime));
    }

    private void write(String name, String text) throws IOException {
        Files.writeString(folder.resolve("yaml").resolve(name), text);
    }

    private Path generated(String name) {
        return folder.resolve("java/pipelines/" + name + ".java");
    }

    @Test
    void removesWhatItGeneratedAndNothingElse() throws Exception {
        write("first.yaml", PIPELINE);
        write("second.yml", PIPELINE);
        mojo.execute();
        assertThat(project.getCompileSourceRoots())
                .contains(folder.resolve("java").toString());
        assertThat(folder.resolve("work/lineage/second.json")).exists();
        Files.writeString(generated("Mine"), "class Mine {}");
        Files.setLastModifiedTime(generated("FirstPipeline"), FileTime.fromMillis(0));

        Files.delete(folder.resolve("yaml/second.yml"));
        mojo.execute();
        assertThat(generated("SecondPipeline")).doesNotExist();
        assertThat(folder.resolve("work/lineage/second.json")).doesNotExist();
        assertThat(generated("Mine")).exists();
        assertThat(Files.getLastModifiedTime(generated("FirstPipeline")).toMillis())
                .isZero();
    }

    @Test
    void restoresAGeneratedFileThatWasDeleted() throws Exception {
        write("first.yaml", PIPELINE);
        mojo.execute();
        Files.delete(generated("Main"));
        mojo.execute();
        assertThat(generated("Main")).exists();
    }

    @Test
    void overwritesNoFileOfTheUsers() throws Exception {
        write("first.yaml", PIPELINE);
        Files.createDirectories(generated("Main").getParent());
        Files.writeString(generated("Main"), "class Main {}");
        assertThatThrownBy(mojo::execute).hasMessageContaining("was not generated");
        assertThat(generated("Main")).hasContent("class Main {}");
    }

    @Test
    void reportsAllFilesAtOnce() throws Exception {
        write("first.yaml", PIPELINE.replace("int", "itn"));
        write("second.yaml", PIPELINE.replace("sinks", "snks"));
        assertThatThrownBy(mojo::execute)
                .isInstanceOf(MojoFailureException.class)
                .hasMessageContainingAll("first.yaml:1:57", "second.yaml:2:1");
        assertThat(folder.resolve("java")).doesNotExist();
    }

    @Test
    void showsTheRuntimeDependencyIfItIsMissing() throws Exception {
        write("first.yaml", PIPELINE);
        project.setArtifacts(Set.of());
        assertThatThrownBy(mojo::execute).hasMessageContaining("<artifactId>runtime-min</artifactId>");
    }

    @Test
    void skipsAPom() throws Exception {
        write("first.yaml", "not a pipeline");
        project.setPackaging("pom");
        mojo.execute();
        assertThat(folder.resolve("java")).doesNotExist();
    }
}
