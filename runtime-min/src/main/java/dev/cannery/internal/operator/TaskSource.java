package dev.cannery.internal.operator;

import dev.cannery.api.run.Source;
import dev.cannery.api.run.SourceOutputs;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Numbered pieces of work as a source, so that the run's threads share them and their rows leave in order. */
final class TaskSource implements Source<Integer> {
    private final int count;
    private final Function<SourceOutputs, Worker> workers;
    private int next;

    /** One thread's way of doing a task. */
    interface Worker {
        void run(int task) throws Exception;
    }

    TaskSource(int count, Function<SourceOutputs, Worker> workers) {
        this.count = count;
        this.workers = workers;
    }

    @Override
    public Reader<Integer> reader(SourceOutputs outputs) {
        Worker worker = workers.apply(outputs);
        return new Reader<>() {
            @Override
            public @Nullable Integer next() {
                return next < count ? next++ : null;
            }

            @Override
            public void read(Integer task) throws Exception {
                worker.run(task);
            }
        };
    }
}
