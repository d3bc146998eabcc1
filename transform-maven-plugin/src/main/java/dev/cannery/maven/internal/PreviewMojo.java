package dev.cannery.maven.internal;

import static java.util.stream.Collectors.joining;

import dev.cannery.codegen.internal.plan.Plan;
import dev.cannery.codegen.internal.read.NodeSpec;
import dev.cannery.codegen.internal.tools.display.Preview;
import dev.cannery.codegen.internal.tools.display.Printable;
import dev.cannery.codegen.internal.tools.trial.Reach;
import dev.cannery.codegen.internal.tools.trial.TrialCompiler;
import dev.cannery.codegen.internal.tools.trial.TrialOptions;
import dev.cannery.codegen.internal.tools.trial.TrialResult;
import dev.cannery.internal.graph.Param;
import java.io.IOException;
import java.util.List;
import java.util.Properties;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.plugins.annotations.ResolutionScope;
import org.jspecify.annotations.Nullable;

/**
 * Runs a pipeline's generated code on the first rows of its sources, and prints a table for each node. It writes to no
 * sink. {@code -Dparams.NAME=value} gives a param its value.
 */
@Mojo(name = "preview", requiresDependencyResolution = ResolutionScope.COMPILE_PLUS_RUNTIME, threadSafe = true)
public final class PreviewMojo extends PipelinesMojo {
    private static final String PARAMS = "params.";

    /** The pipeline, if the project has several. */
    @Parameter(property = "pipeline")
    private @Nullable String pipeline;

    /** The one node to show. */
    @Parameter(property = "node")
    private @Nullable String node;

    /** How many rows to read from each source, and to show of each table. */
    @Parameter(property = "rows", defaultValue = "10")
    private int rows;

    /** How many characters of a cell to show. */
    @Parameter(property = "width", defaultValue = "40")
    private int width;

    /** Calls the pipeline's models, which may cost money. Without it, they and all that follows show no rows. */
    @Parameter(property = "models", defaultValue = "false")
    private boolean models;

    @Override
    protected void execute(ClassLoader plugins) throws IOException, MojoFailureException {
        if (rows < 1 || width < 1) {
            throw new MojoFailureException("-Drows and -Dwidth must be at least 1");
        }
        Plan plan =
                plan(List.of(file(pipeline)), plugins, environment()).plans().get(0);
        List<NodeSpec> nodes = plan.spec().nodes();
        if (node != null) {
            require("node", node, nodes.stream().map(NodeSpec::name).toList());
        }
        TrialOptions options = options(plan);
        TrialResult result;
        try (TrialCompiler compiler = new TrialCompiler(plugins)) {
            result = compiler.run(plan, options);
        }
        if (result.failure().isPresent()) {
            throw new MojoFailureException("the preview stopped: "
                    + result.failure().get().lines().map(Printable::of).collect(joining("\n")));
        }
        Preview preview = new Preview(rows, width);
        nodes.stream()
                .filter(one -> node == null || one.name().equals(node))
                .forEach(one -> preview.add(one, result.node(one.name())));
        print(preview.text());
        if (!models && plan.steps().stream().anyMatch(Reach::callsModel)) {
            getLog().info("-Dmodels lets the preview call models");
        }
    }

    private TrialOptions options(Plan plan) throws MojoFailureException {
        TrialOptions options = new TrialOptions()
                .rows(rows)
                .callModels(models)
                .folder(project.getBasedir().toPath());
        Properties given = session.getUserProperties();
        for (String property : given.stringPropertyNames()) {
            if (property.startsWith(PARAMS)) {
                String name = property.substring(PARAMS.length());
                require(
                        "param",
                        name,
                        plan.spec().params().stream().map(Param::name).toList());
                options.param(name, given.getProperty(property));
            }
        }
        return options;
    }
}
