package dev.cannery.internal.run;

import dev.cannery.api.run.Source;
import dev.cannery.internal.graph.Vertex;
import org.jspecify.annotations.Nullable;

/** Takes a source's parts through a worker, one at a time and on the caller's thread. */
public final class SplitReader<P> implements AutoCloseable {
    private final String node;
    private final Worker worker;
    private final Source.Reader<P> reader;

    SplitReader(Execution run, Vertex vertex, Source<P> source) {
        this.node = vertex.nodes().get(0).name();
        this.worker = run.resources.add(node, new Worker(run, null));
        try {
            this.reader = source.reader(new WorkerInputs(worker, vertex));
        } catch (Exception e) {
            throw Failures.of(node, e);
        }
    }

    /** The next part, or null at the end. An unbounded source waits for one, so another thread may do this. */
    public @Nullable P next() {
        try {
            return reader.next();
        } catch (Exception e) {
            throw Failures.of(node, e);
        }
    }

    /** Reads a part, and releases all that comes of it. */
    public void read(P part) {
        try {
            reader.read(part);
        } catch (AbortedSplit e) {
            // A fatal row, which the release reports.
        } catch (Exception e) {
            throw Failures.of(node, e);
        }
        worker.release();
    }

    /** Reads the next part, or at the end tells all that follows and gives false. */
    public boolean step() {
        P part = next();
        if (part == null) {
            worker.release();
            worker.endOfInput();
            return false;
        }
        read(part);
        return true;
    }

    @Override
    public void close() {
        try {
            reader.close();
        } catch (Exception e) {
            throw Failures.of(node, e);
        }
    }
}
