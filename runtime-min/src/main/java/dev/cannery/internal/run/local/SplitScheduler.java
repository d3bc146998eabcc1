package dev.cannery.internal.run.local;

import dev.cannery.api.run.Source;
import dev.cannery.internal.graph.RunFailure;
import dev.cannery.internal.graph.Vertex;
import dev.cannery.internal.run.AbortedSplit;
import dev.cannery.internal.run.Execution;
import dev.cannery.internal.run.Failures;
import dev.cannery.internal.run.SplitReader;
import dev.cannery.internal.run.Splits;
import dev.cannery.internal.run.Turns;
import dev.cannery.internal.run.Worker;
import org.jspecify.annotations.Nullable;

/**
 * Reads a bounded source on several threads, each with a {@link SplitReader}. Each split gets a ticket, and its rows take
 * effect only in that ticket's turn. So output, rejects, counts and the first failure are those of a single thread, and
 * memory is bounded.
 */
final class SplitScheduler {
    /** How long a failed run waits for its other threads, one of which may be blocked on a pipe for good. */
    private static final long GRACE_MILLIS = 500;

    private final Execution run;
    private final Vertex vertex;
    private final Splits<?> splits;
    private final int threads;

    private final Object cutting = new Object();
    private long nextTicket;
    private boolean exhausted;

    private long turn;
    private int started;
    private int running;
    private volatile @Nullable RuntimeException failure;

    SplitScheduler(Execution run, Vertex vertex, Splits<?> splits) {
        this.run = run;
        this.vertex = vertex;
        this.splits = splits;
        this.threads = run.options.limit().isPresent() ? 1 : run.options.threads();
    }

    /** Returns when every split has been released. */
    synchronized void run() {
        addThread();
        try {
            while (running > 0 && failure == null) {
                wait();
            }
            long deadline = System.currentTimeMillis() + GRACE_MILLIS;
            for (long left = GRACE_MILLIS; running > 0 && left > 0; left = deadline - System.currentTimeMillis()) {
                wait(left);
            }
        } catch (InterruptedException e) {
            fail(new RunFailure("the run was interrupted", e));
        }
        RuntimeException failed = failure;
        if (failed != null) {
            throw failed;
        }
    }

    private synchronized void fail(RuntimeException cause) {
        if (failure == null) {
            failure = cause;
        }
        notifyAll();
    }

    /** Threads are added one for each split, so a small input pays for few. */
    private synchronized void addThread() {
        if (started < threads) {
            Thread thread = Worker.thread(Integer.toString(started++), new Ticketed());
            running++;
            thread.start();
        }
    }

    private synchronized void awaitTurn(long ticket) {
        try {
            while (turn != ticket && failure == null) {
                wait();
            }
        } catch (InterruptedException e) {
            fail(new RunFailure("the run was interrupted", e));
        }
        if (failure != null) {
            throw new AbortedSplit();
        }
    }

    private synchronized void passTurn() {
        turn++;
        notifyAll();
    }

    private synchronized void retire() {
        running--;
        notifyAll();
    }

    /** One thread, and the ticket of the split that it is at. */
    private final class Ticketed implements Runnable, Turns {
        private long ticket;

        @Override
        public void run() {
            try (SplitReader<?> reader = new SplitReader<>(run, vertex, splits, this)) {
                reader.run();
            } catch (Throwable e) {
                fail(Failures.of(vertex.nodes().get(0).name(), e));
            } finally {
                retire();
            }
        }

        @Override
        public <P> @Nullable P take(Source.Reader<P> reader) throws Exception {
            P split;
            synchronized (cutting) {
                ticket = nextTicket++;
                if (exhausted || failure != null) {
                    return null;
                }
                exhausted = true; // If next() throws, no other thread may call it again.
                split = reader.next();
                exhausted = split == null;
            }
            if (split != null) {
                addThread();
            }
            return split;
        }

        @Override
        public void await() {
            awaitTurn(ticket);
        }

        @Override
        public void pass() {
            passTurn();
        }
    }
}
