package dev.cannery.engine.internal;

import dev.cannery.api.Summary;
import dev.cannery.internal.cli.Launcher;
import dev.cannery.internal.run.Arguments;
import dev.cannery.internal.run.fragment.Fragment;
import dev.cannery.internal.run.local.CompiledPipeline;
import java.io.Serializable;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One run of a pipeline, in a form that an engine can send to its workers. It holds nothing of the environment, where
 * the secrets are: each process reads its own.
 */
public final class Job implements Serializable {
    private static final long serialVersionUID = 1;

    private final Class<? extends Launcher> launcher;
    private final String name;
    private final HashMap<String, String> params;
    private final Instant started = Instant.ofEpochMilli(System.currentTimeMillis());

    /** Constructed once in each process that receives the job. */
    private transient volatile @Nullable CompiledPipeline pipeline;

    public Job(Launcher launcher, CompiledPipeline pipeline, Map<String, String> params) {
        this.launcher = launcher.getClass();
        this.name = pipeline.name();
        this.pipeline = pipeline;
        this.params = new HashMap<>(params);
    }

    public String name() {
        return name;
    }

    /** A new layout. Every call, in any process, gives the same segments in the same order. */
    public JobLayout layout() {
        return new JobLayout(pipeline().graph());
    }

    /** The summary of a {@link Committer} that took place in another process. */
    public Summary summary(byte[] metrics, Duration elapsed) {
        try (Fragment fragment = fragmentWithoutRows(layout())) {
            fragment.addMetrics(metrics);
            return fragment.metrics.summary(elapsed, fragment.arguments);
        }
    }

    Fragment fragment(JobLayout layout, int copy, Fragment.Exits exits) {
        Arguments arguments = new Arguments(pipeline().params(), params, System.getenv());
        return new Fragment(layout.graph(), arguments, started, copy, exits);
    }

    Fragment fragmentWithoutRows(JobLayout layout) {
        return fragment(layout, 0, (vertex, input, row, refusals) -> {
            throw new IllegalStateException("no rows flow here");
        });
    }

    private CompiledPipeline pipeline() {
        CompiledPipeline known = pipeline;
        if (known == null) {
            try {
                Launcher made = launcher.getConstructor().newInstance();
                known = made.pipeline(made.names().indexOf(name));
            } catch (ReflectiveOperationException e) {
                throw new IllegalStateException("cannot construct " + launcher, e);
            }
            pipeline = known;
        }
        return known;
    }
}
