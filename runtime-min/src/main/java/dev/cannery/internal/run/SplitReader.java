package dev.cannery.internal.run;

import dev.cannery.api.run.RunException;
import dev.cannery.api.run.SimpleSource;
import dev.cannery.api.run.Source;
import dev.cannery.internal.graph.Node;
import dev.cannery.internal.graph.Vertex;
import org.jspecify.annotations.Nullable;

/**
 * The source loop: it takes a source's splits one at a time, reads each through a {@link Worker} of its own, and releases
 * what came of it. Bounded runs, streams and engines all use it, and differ only in their {@link Turns}.
 */
public final class SplitReader<P> implements AutoCloseable {
    private final String node;
    private final boolean bounded;
    private final Turns turns;
    private final Worker worker;
    private final Source.Reader<P> reader;

    public SplitReader(Execution run, Vertex vertex, Splits<P> splits, Turns turns) {
        this.node = vertex.nodes().get(0).name();
        this.bounded = vertex.isBounded();
        this.turns = turns;
        this.worker = new Worker(run, turns);
        try {
            this.reader = splits.reader(worker);
        } catch (Throwable e) {
            try (worker) {
                throw Failures.of(node, e);
            }
        }
    }

    /** Refuses an unbounded source that gives all its rows as one split. */
    public static void requireSplits(Node node, Source<?> unbounded) {
        if (unbounded instanceof SimpleSource) {
            throw Failures.of(
                    node.name(),
                    new RunException(
                            "its rows never end, so it must give them in parts, between which the run can commit"));
        }
    }

    /** Reads splits until there are no more. */
    public void run() {
        boolean more = true;
        while (more) {
            more = step();
        }
    }

    /** Reads one split; or at the end tells all that follows, and gives false. */
    public boolean step() {
        P split = next();
        boolean more = split != null && read(split);
        if (split == null && bounded) {
            worker.release();
        }
        turns.pass();
        if (!more) {
            worker.endOfInput();
        }
        return more;
    }

    /** The next split, or null at the end. An unbounded source waits for one, so another thread may make this call. */
    public @Nullable P next() {
        try {
            return turns.take(reader);
        } catch (AbortedSplit e) {
            worker.release();
            return null;
        } catch (Exception | OutOfMemoryError | StackOverflowError e) {
            throw failure(e);
        }
    }

    /** Reads a split, releases all that comes of it, and says whether to go on. */
    public boolean read(P split) {
        boolean more = true;
        try {
            reader.read(split);
        } catch (AbortedSplit e) {
            // A fatal row, which the release reports; or the limit of a trial; or another thread's failure.
            more = false;
        } catch (Exception | OutOfMemoryError | StackOverflowError e) {
            throw failure(e);
        }
        worker.release();
        return more;
    }

    /** A bounded run reports the first failure in input order, and an earlier split or row may still have one. */
    private RuntimeException failure(Throwable thrown) {
        if (bounded && !worker.isBroken()) {
            worker.release();
        }
        return Failures.of(node, thrown);
    }

    @Override
    public void close() {
        try (worker) {
            reader.close();
        } catch (Exception e) {
            throw Failures.of(node, e);
        }
    }
}
