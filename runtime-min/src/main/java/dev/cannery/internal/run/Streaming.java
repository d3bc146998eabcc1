package dev.cannery.internal.run;

import dev.cannery.api.run.RunException;
import dev.cannery.api.run.SchemaChangedException;
import dev.cannery.api.run.Source;
import dev.cannery.internal.graph.Node;
import dev.cannery.internal.graph.RunFailure;
import dev.cannery.internal.graph.Vertex;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import org.jspecify.annotations.Nullable;

/**
 * Reads unbounded sources side by side, each on a thread and a worker of its own, and commits again and again. A source
 * holds the gate, shared, while a part goes through; a commit holds it alone, and so falls between parts.
 *
 * <p>The calling thread only waits. It is the one that a signal interrupts, which would close any channel that it wrote.
 */
final class Streaming {
    private static final long COMMIT_MILLIS = 250;
    private static final long GRACE_MILLIS = 15_000;

    private final Run run;
    private final ReadWriteLock gate = new ReentrantReadWriteLock(true);
    private final List<Thread> readers = new ArrayList<>();
    private final CountDownLatch stopping;
    private final AtomicInteger open = new AtomicInteger();
    private final AtomicReference<@Nullable RuntimeException> failure = new AtomicReference<>();
    private volatile boolean uncommitted = true;
    private volatile boolean closed;

    /** What ends the run once all that came before it is committed. */
    private volatile @Nullable SchemaChangedException ending;

    Streaming(Run run) {
        this.run = run;
        this.stopping = run.stopping;
    }

    void add(Vertex.Read vertex, Source<?> source) {
        String node = vertex.node().name();
        try {
            SplitReader.requireSplits(source);
        } catch (RunException e) {
            throw Failures.of(node, e);
        }
        readers.add(Worker.thread(node, new Gated(vertex, source)));
        open.incrementAndGet();
    }

    /** Returns when the sources have ended or the calling thread was interrupted, with all that was read committed. */
    void run() {
        Thread committer = Worker.thread("commit", this::commitUntilStopped);
        readers.forEach(Thread::start);
        committer.start();
        while (committer.isAlive()) {
            join(committer, 0);
        }
        // No reader can be past the gate now, so none is writing.
        readers.forEach(Thread::interrupt);
        for (Thread reader : readers) {
            join(reader, GRACE_MILLIS);
        }
        RuntimeException failed = failure.get() == null ? ending : failure.get();
        if (failed != null) {
            throw failed;
        }
    }

    private void join(Thread thread, long millis) {
        try {
            thread.join(millis);
        } catch (InterruptedException e) {
            stopping.countDown();
        }
    }

    private void fail(RuntimeException cause) {
        failure.compareAndSet(null, cause);
        stopping.countDown();
    }

    private void commitUntilStopped() {
        while (!closed) {
            boolean last = pause();
            gate.writeLock().lock();
            try {
                closed = last;
                if (uncommitted && failure.get() == null) {
                    commit();
                }
            } catch (RuntimeException | Error e) {
                fail(new RunFailure(Failures.describe(e), e));
            } finally {
                gate.writeLock().unlock();
            }
        }
    }

    /** Waits for the next commit, and says whether it is the last. */
    private boolean pause() {
        try {
            return stopping.await(COMMIT_MILLIS, TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            return true;
        }
    }

    private void commit() {
        run.flushOperators();
        run.beforeStreamCommit();
        for (Node node : run.graph.nodes()) {
            run.metrics.checkSoFar(node);
        }
        run.commit();
        uncommitted = false;
    }

    /** One source's thread. It waits for a split outside the gate, and reads it inside. */
    private final class Gated implements Runnable, Turns {
        private final Vertex.Read vertex;
        private final Source<?> source;
        private boolean inside;

        Gated(Vertex.Read vertex, Source<?> source) {
            this.vertex = vertex;
            this.source = source;
        }

        @Override
        public void run() {
            try (SplitReader<?> reader = new SplitReader<>(run, vertex, source, this)) {
                try {
                    reader.run();
                } catch (Throwable e) {
                    failed(e); // Before the gate opens, so that no commit takes half a split.
                    pass();
                }
            } catch (Throwable e) {
                failed(e);
            }
            if (open.decrementAndGet() == 0) {
                stopping.countDown();
            }
        }

        private void failed(Throwable thrown) {
            if (!closed) {
                fail(Failures.of(vertex.node().name(), thrown));
            }
        }

        @Override
        public <P> @Nullable P take(Source.Reader<P> reader) throws Exception {
            try {
                P split = reader.next();
                if (split != null) {
                    gate.readLock().lock();
                    inside = true;
                    if (!closed && failure.get() == null) {
                        uncommitted = true;
                        return split;
                    }
                }
            } catch (InterruptedException e) {
                // The run has stopped.
            } catch (SchemaChangedException e) {
                ending = e;
                stopping.countDown();
            }
            Thread.interrupted(); // The flag would close any channel that the reader still uses as it closes.
            return null;
        }

        @Override
        public void pass() {
            if (inside) {
                inside = false;
                gate.readLock().unlock();
            }
        }
    }
}
