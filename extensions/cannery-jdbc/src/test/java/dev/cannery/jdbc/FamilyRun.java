package dev.cannery.jdbc;

import dev.cannery.api.Pipeline;
import dev.cannery.api.Summary;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;

/** An unbounded run that reads a {@link FamilyFeed}, on a thread of its own. */
final class FamilyRun implements AutoCloseable {
    private final FutureTask<Summary> run;
    private final Thread thread;

    FamilyRun(Pipeline pipeline) {
        FamilyFeed.PARTS.clear();
        run = new FutureTask<>(() -> pipeline.run(Fixture.options()));
        thread = new Thread(run);
        thread.start();
    }

    /** Gives changes, and waits until a commit has begun or, if the source is streaming, until their position is saved. */
    FamilyFeed.Part give(List<Family.Change> changes, FamilyFeed.Phase phase) throws Exception {
        FamilyFeed.Part part = offer(changes, phase);
        await(phase == FamilyFeed.Phase.STREAMING ? part.saved : part.committing);
        return part;
    }

    FamilyFeed.Part offer(List<Family.Change> changes, FamilyFeed.Phase phase) {
        FamilyFeed.Part part = new FamilyFeed.Part(changes, phase);
        FamilyFeed.PARTS.add(part);
        return part;
    }

    void await(CountDownLatch news) throws Exception {
        while (!news.await(20, TimeUnit.MILLISECONDS)) {
            if (run.isDone()) {
                throw new AssertionError("the run has ended: " + run.get());
            }
        }
    }

    /** Does what SIGTERM does. */
    Summary stop() throws InterruptedException, ExecutionException {
        thread.interrupt();
        return run.get();
    }

    @Override
    public void close() throws InterruptedException {
        thread.interrupt();
        thread.join();
    }
}
