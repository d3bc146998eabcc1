package dev.cannery.maven.internal;

import static java.util.stream.Collectors.joining;

import dev.cannery.codegen.internal.Compilation;
import dev.cannery.codegen.internal.tools.display.Explanation;
import java.io.IOException;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.plugins.annotations.ResolutionScope;
import org.jspecify.annotations.Nullable;

/** Prints each pipeline's graph, its tables after every node, which of its scripts were compiled, and how it runs once optimised. */
@Mojo(name = "explain", requiresDependencyResolution = ResolutionScope.COMPILE_PLUS_RUNTIME, threadSafe = true)
public final class ExplainMojo extends PipelinesMojo {
    /** The one pipeline to explain. */
    @Parameter(property = "pipeline")
    private @Nullable String pipeline;

    @Override
    protected void execute(ClassLoader plugins) throws IOException, MojoFailureException {
        Compilation compilation = plan(files(pipeline), plugins, environment());
        print(compilation.plans().stream()
                .map(plan ->
                        Explanation.of(plan, optimizer(), compilation.problems().notes()))
                .collect(joining("\n")));
    }
}
