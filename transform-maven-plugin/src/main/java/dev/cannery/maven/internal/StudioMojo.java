package dev.cannery.maven.internal;

import dev.cannery.codegen.internal.plan.Plan;
import dev.cannery.codegen.internal.tools.trial.TrialOptions;
import dev.cannery.internal.graph.Param;
import dev.cannery.studio.internal.Studio;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.plugins.annotations.ResolutionScope;

/** Serves a page in which to edit the pipelines beside their rows, on loopback, until Maven is stopped. */
@Mojo(name = "studio", requiresDependencyResolution = ResolutionScope.COMPILE_PLUS_RUNTIME, threadSafe = true)
public final class StudioMojo extends PipelinesMojo {
    /** Every edit waits this long for a stream that has gone quiet. */
    private static final Duration PATIENCE = Duration.ofSeconds(3);

    /** The port to listen on; by default any that is free. */
    @Parameter(property = "port", defaultValue = "0")
    private int port;

    /** How many rows to read from each source. */
    @Parameter(property = "rows", defaultValue = "50")
    private int rows;

    @Override
    protected void execute(ClassLoader plugins) throws IOException, MojoFailureException {
        if (rows < 1 || port < 0 || port > 0xFFFF) {
            throw new MojoFailureException("-Drows must be at least 1, and -Dport from 0 to 65535");
        }
        Studio.Project served = new Studio.Project(pipelines.toPath(), plugins, this::environment, this::trial);
        try (Studio studio = new Studio(served, port)) {
            getLog().info("The studio is at " + studio.url());
            getLog().info("Stop it with Ctrl+C");
            new CountDownLatch(1).await();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** A param that is given is meant for whichever pipelines have it. */
    private TrialOptions trial(Plan plan) {
        TrialOptions options = new TrialOptions()
                .rows(rows)
                .patience(PATIENCE)
                .folder(project.getBasedir().toPath());
        for (Param param : plan.spec().params()) {
            String value = session.getUserProperties().getProperty("params." + param.name());
            if (value != null) {
                options.param(param.name(), value);
            }
        }
        return options;
    }
}
