package dev.cannery.parquet.internal.read;

import dev.cannery.api.run.RunException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Some rows of a row group, few enough to stay in a core's cache: the part that a thread takes.
 *
 * <p>A column can only be decoded from its start, so all threads share one decoder for it, and batches pass over the
 * columns as a wavefront: each takes a column once the batch before it has left that column.
 */
public final class Batch {
    private static final int DONE = Integer.MAX_VALUE;

    /** A column is usually free within microseconds, which is sooner than a sleeping thread would wake. */
    private static final int SPINS = 2000;

    final Footer footer;
    final int group;

    /** How many rows of the row group come before it. */
    final long offset;

    final int rows;
    final List<ColumnDecoder> decoders;

    private @Nullable Batch previous;

    /** How many of the decoders it has left. */
    private volatile int passed;

    private volatile @Nullable Throwable failure;

    Batch(Footer footer, int group, long offset, int rows, List<ColumnDecoder> decoders, @Nullable Batch previous) {
        this.footer = footer;
        this.group = group;
        this.offset = offset;
        this.rows = rows;
        this.decoders = decoders;
        this.previous = previous;
    }

    boolean endsGroup() {
        return offset + rows == footer.group(group).rows();
    }

    /** Leaves all the decoders before this one, and waits until it is free. */
    ColumnDecoder enter(int decoder) throws InterruptedException {
        pass(decoder);
        awaitPrevious(decoder + 1);
        return decoders.get(decoder);
    }

    /** Leaves all the decoders. An earlier file may have had more of them, which the next batch must not enter either. */
    void leave() throws InterruptedException {
        awaitPrevious(DONE);
        previous = null;
        pass(DONE);
    }

    /** Stops all later batches, whose decoders are no longer where they should be. */
    void fail(Throwable cause) {
        failure = cause;
        pass(DONE);
    }

    private synchronized void pass(int count) {
        passed = count;
        notifyAll();
    }

    private void awaitPrevious(int count) throws InterruptedException {
        Batch ahead = previous;
        if (ahead == null) {
            return;
        }
        for (int spins = 0; ahead.passed < count && spins < SPINS; spins++) {
            Thread.onSpinWait();
        }
        if (ahead.passed < count) {
            ahead.await(count);
        }
        Throwable cause = ahead.failure;
        if (cause != null) {
            throw new RunException(String.valueOf(cause.getMessage()), cause);
        }
    }

    private synchronized void await(int count) throws InterruptedException {
        while (passed < count) {
            wait();
        }
    }

    /** Words whatever a decoder has thrown at a declared column. */
    RunException damage(String column, Throwable thrown) {
        return Damage.of(
                footer.path, "column '" + column + "' of row group " + (group + 1) + " of " + footer.groups(), thrown);
    }
}
