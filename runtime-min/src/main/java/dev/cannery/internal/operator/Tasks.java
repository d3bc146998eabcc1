package dev.cannery.internal.operator;

import dev.cannery.api.run.Source;
import dev.cannery.internal.graph.OperatorContext;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Numbered pieces of work that the run's threads share, each through a copy of its own. Their results leave in order. */
abstract class Tasks implements OperatorContext.Parts<Integer> {
    private final OperatorEnvironment environment;
    private final int count;
    private final AtomicInteger threads = new AtomicInteger();
    private int next;

    Tasks(OperatorEnvironment environment, int count) {
        this.environment = environment;
        this.count = count;
    }

    /** Does one task. Several threads call this at once. */
    abstract void run(int task, TransformInstance copy) throws Exception;

    final void drain() {
        if (count > 0) {
            environment.context.drain(this);
        }
    }

    @Override
    public final Source.Reader<Integer> reader(OperatorContext.Outlet outlet) {
        TransformInstance copy = environment.copy(threads.getAndIncrement());
        copy.sendTo(outlet.open(copy.outputs()));
        return new Source.Reader<>() {
            @Override
            public @Nullable Integer next() {
                return next < count ? next++ : null;
            }

            @Override
            public void read(Integer task) throws Exception {
                run(task, copy);
            }
        };
    }
}
