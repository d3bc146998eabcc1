package dev.cannery.maven.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cannery.api.run.RunException;
import dev.cannery.codegen.internal.infer.Starter;
import dev.cannery.codegen.internal.plugin.PluginLoader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.plugins.annotations.ResolutionScope;
import org.apache.maven.project.MavenProject;
import org.jspecify.annotations.Nullable;

/** Prints a starter pipeline for a file, with the columns that it declares, or else that all its values show. */
@Mojo(
        name = "infer",
        requiresProject = false,
        requiresDependencyResolution = ResolutionScope.COMPILE_PLUS_RUNTIME,
        aggregator = true,
        threadSafe = true)
@SuppressWarnings("NullAway.Init") // Maven sets the fields.
public final class InferMojo extends AbstractMojo {
    /** The file, relative to the working directory. */
    @Parameter(property = "file", required = true)
    private String file;

    /** {@code csv}, {@code tsv}, {@code jsonl}, {@code json} or {@code parquet}. By default the file's extension says. */
    @Parameter(property = "format")
    private @Nullable String format;

    /** The keys that lead to the array of rows inside a JSON document, such as {@code data.items}. */
    @Parameter(property = "root")
    private @Nullable String root;

    /** The file's encoding, if it is not UTF-8 or UTF-16. */
    @Parameter(property = "encoding")
    private @Nullable String encoding;

    /** What separates a CSV file's cells, if it is not a comma, a semicolon, a tab or a bar. */
    @Parameter(property = "delimiter")
    private @Nullable String delimiter;

    /** Its dependencies may add formats. Outside a project it is Maven's stand-in, which has none. */
    @Parameter(defaultValue = "${project}", readonly = true, required = true)
    private MavenProject project;

    @Override
    public void execute() throws MojoFailureException {
        Map<String, String> given = new HashMap<>();
        given.compute("format", (key, absent) -> format);
        given.compute("root", (key, absent) -> root);
        given.compute("encoding", (key, absent) -> encoding);
        given.compute("delimiter", (key, absent) -> delimiter);
        try (PluginLoader dependencies = new PluginLoader(PipelinesMojo.dependencies(project))) {
            String starter =
                    PluginLoader.within(dependencies, () -> Starter.write(Path.of(file), file, given, getLog()::warn));
            // Not through the log, so that the output of a quiet build is the pipeline alone.
            System.out.writeBytes(starter.getBytes(UTF_8));
            System.out.flush();
        } catch (RunException | IOException e) {
            throw new MojoFailureException("cannot infer a schema: " + e.getMessage(), e);
        }
    }
}
