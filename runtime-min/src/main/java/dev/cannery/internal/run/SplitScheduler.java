package dev.cannery.internal.run;

import dev.cannery.api.run.Source;
import dev.cannery.internal.graph.RunFailure;
import dev.cannery.internal.graph.Vertex;
import org.jspecify.annotations.Nullable;

/**
 * Takes a source's parts through parallel workers. Each part gets a ticket, and a worker releases only in its ticket's
 * turn, so output, rejects, counts and the first failure are those of a single thread, in bounded memory.
 */
final class SplitScheduler<P> {
    /** Every node of a chain is a call, and chains can be long. */
    private static final long STACK_BYTES = 32L << 20;
    /** How long a failed run waits for its other threads, one of which may be blocked on a pipe for good. */
    private static final long GRACE_MILLIS = 500;

    private final Run run;
    private final Vertex vertex;
    private final String node;
    private final Source<P> source;
    private final int threads;

    private final Object cutting = new Object();
    private long nextTicket;
    private boolean exhausted;

    private long turn;
    private int started;
    private int running;
    private volatile @Nullable RuntimeException failure;

    SplitScheduler(Run run, Vertex vertex, Source<P> source) {
        this.run = run;
        this.vertex = vertex;
        this.node = vertex.nodes().get(0).name();
        this.source = source;
        this.threads = run.options.limit().isPresent() ? 1 : run.options.threads();
    }

    /** Returns when every part has been released. */
    synchronized void run() {
        addWorker();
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

    /** Threads are added one for each part, so a small input pays for few. */
    private synchronized void addWorker() {
        if (started < threads) {
            Thread thread = new Thread(null, new Loop(), "cannery-" + started++, STACK_BYTES);
            thread.setDaemon(true);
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

    private final class Loop implements Runnable, Worker.Turn {
        private long ticket;

        @Override
        public void await() {
            awaitTurn(ticket);
        }

        @Override
        public void run() {
            try (Worker worker = new Worker(run, this);
                    Source.Reader<P> reader = source.reader(new WorkerInputs(worker, vertex))) {
                boolean more = true;
                while (more) {
                    more = step(worker, reader);
                }
                worker.endOfInput();
            } catch (Throwable e) {
                fail(Failures.of(node, e));
            } finally {
                retire();
            }
        }

        /** Reads and releases one part. A fault waits for its turn too, since an earlier part may have one. */
        private boolean step(Worker worker, Source.Reader<P> reader) {
            boolean more = false;
            RuntimeException fault = null;
            try {
                P part = take(reader);
                if (part != null) {
                    addWorker();
                    reader.read(part);
                    more = true;
                }
            } catch (AbortedSplit e) {
                // A fatal row, which the release reports; or the trial's limit; or another thread's failure.
            } catch (Exception | OutOfMemoryError | StackOverflowError e) {
                fault = Failures.of(node, e);
            }
            if (fault == null || !worker.isBroken()) {
                worker.release();
            }
            if (fault != null) {
                throw fault;
            }
            passTurn();
            return more;
        }

        private @Nullable P take(Source.Reader<P> reader) throws Exception {
            synchronized (cutting) {
                ticket = nextTicket++;
                if (exhausted || failure != null) {
                    return null;
                }
                exhausted = true;
                P part = reader.next();
                exhausted = part == null;
                return part;
            }
        }
    }
}
