package dev.cannery.internal.run;

import dev.cannery.api.run.RunException;
import dev.cannery.api.run.SchemaChangedException;
import dev.cannery.api.run.SimpleSource;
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
    private static final long STACK_BYTES = 32L << 20;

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

    <P> void add(Vertex.Read vertex, Source<P> source) {
        String node = vertex.node().name();
        if (source instanceof SimpleSource) {
            throw Failures.of(
                    node,
                    new RunException(
                            "its rows never end, so it must give them in parts, between which the run can commit"));
        }
        readers.add(thread(node, () -> read(vertex, source)));
        open.incrementAndGet();
    }

    /** Returns when the sources have ended or the calling thread was interrupted, with all that was read committed. */
    void run() {
        Thread committer = thread("commit", this::commitUntilStopped);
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

    private static Thread thread(String name, Runnable work) {
        Thread thread = new Thread(null, work, "cannery-" + name, STACK_BYTES);
        thread.setDaemon(true);
        return thread;
    }

    private void fail(RuntimeException cause) {
        failure.compareAndSet(null, cause);
        stopping.countDown();
    }

    private <P> void read(Vertex.Read vertex, Source<P> source) {
        String node = vertex.node().name();
        try (Worker worker = new Worker(run, () -> {});
                Source.Reader<P> reader = source.reader(new WorkerInputs(worker, vertex))) {
            P part = next(reader);
            while (part != null && pass(node, worker, reader, part)) {
                part = next(reader);
            }
            Thread.interrupted();
            worker.endOfInput();
        } catch (Throwable e) {
            if (!closed) {
                fail(Failures.of(node, e));
            }
        }
        if (open.decrementAndGet() == 0) {
            stopping.countDown();
        }
    }

    private <P> @Nullable P next(Source.Reader<P> reader) throws Exception {
        try {
            return reader.next();
        } catch (InterruptedException e) {
            return null;
        } catch (SchemaChangedException e) {
            ending = e;
            stopping.countDown();
            return null;
        }
    }

    /** Takes one part through the worker, and says whether to go on. A failure is known before the gate opens again. */
    private <P> boolean pass(String node, Worker worker, Source.Reader<P> reader, P part) {
        gate.readLock().lock();
        try {
            if (closed || failure.get() != null) {
                return false;
            }
            boolean more = true;
            try {
                reader.read(part);
            } catch (AbortedSplit e) {
                more = false; // A fatal row, which the release reports, or the trial's limit.
            }
            worker.release();
            uncommitted = true;
            return more;
        } catch (Throwable e) {
            fail(Failures.of(node, e));
            return false;
        } finally {
            gate.readLock().unlock();
        }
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
}
