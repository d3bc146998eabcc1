package dev.cannery.maven.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cannery.codegen.internal.editor.PipelineSchema;
import dev.cannery.codegen.internal.plugin.Catalog;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.plugins.annotations.ResolutionScope;

/** Writes the JSON Schema of the project's pipelines, with its plugins' options, for editors to check and complete by. */
@Mojo(
        name = "schema",
        defaultPhase = LifecyclePhase.GENERATE_SOURCES,
        requiresDependencyResolution = ResolutionScope.COMPILE_PLUS_RUNTIME,
        threadSafe = true)
@SuppressWarnings("NullAway.Init") // Maven sets the fields.
public final class SchemaMojo extends PipelinesMojo {
    /** Where the schema goes. */
    @Parameter(
            property = "transform.schemaFile",
            defaultValue = "${project.build.directory}/cannery/pipeline.schema.json")
    private File schemaFile;

    @Override
    protected void execute(ClassLoader plugins) throws IOException {
        String schema = PipelineSchema.of(new Catalog(plugins)).toPrettyString() + "\n";
        Path file = schemaFile.toPath().toAbsolutePath();
        if (Files.exists(file) && Arrays.equals(Files.readAllBytes(file), schema.getBytes(UTF_8))) {
            getLog().info("The schema is up to date");
            return;
        }
        Files.createDirectories(file.resolveSibling(""));
        Files.writeString(file, schema);
        buildContext.refresh(schemaFile);
        getLog().info("Wrote " + file);
    }
}
