package dev.cannery.api.run;

import dev.cannery.api.data.BadRowException;
import dev.cannery.api.data.Row;
import org.jspecify.annotations.Nullable;

/**
 * A sink's runtime, one per table and run. Writers encode rows on many threads; the run has them flush one at a time
 * and in input order; then every sink prepares, and then all commit. A sink that fails or is aborted before
 * {@link #commit} leaves its target as it was.
 */
public interface Sink extends AutoCloseable {
    /** When a sink commits. What is likeliest to refuse goes first, while the rest can still be undone. */
    enum Turn {
        DATABASE,
        FILE
    }

    /** Called once, before the first row. */
    default void open() throws Exception {}

    /** Makes the writer of one thread, whose rows will all appear in the cells of {@code row}. */
    Writer writer(Row row, Refusals refusals) throws Exception;

    /** Does all that can fail, short of making the rows visible. */
    default void prepare() throws Exception {}

    /**
     * Called after {@link #prepare} in a run that moves an incremental source's position. A sink that must not get the
     * same rows twice gives a receipt, which the run saves before it commits any such sink.
     *
     * @return all that {@link #recover} needs to know, or null if writing the rows again would do no harm
     */
    default @Nullable String receipt() throws Exception {
        return null;
    }

    /**
     * Settles the commit of an earlier run that ended while it committed. Called before {@link #open}, on each sink that
     * gave a {@link #receipt}, in the order in which they commit. The first of them may say that its rows never
     * arrived, and the source then reads them again. Each later one must finish its commit, unless it has already.
     *
     * @return whether the rows are now in the target
     */
    default boolean recover(String receipt) throws Exception {
        return false;
    }

    /** Makes the prepared rows visible. An unbounded run prepares and commits again and again. */
    default void commit() throws Exception {}

    /** Undoes all that has not been committed. */
    default void abort() throws Exception {}

    default Turn turn() {
        return Turn.DATABASE;
    }

    @Override
    default void close() throws Exception {}

    /** One thread's share of a sink. */
    interface Writer {
        /**
         * Takes the current row into a buffer of the writer's own, while other writers do the same.
         *
         * @throws dev.cannery.api.data.BadRowException if the row cannot be written; nothing of it may remain
         */
        void write() throws Exception;

        /** On a change stream, called after the last row that came of one source change. */
        default void endOfChange() throws Exception {}

        /** Roughly how many bytes are buffered. Past a few megabytes, the run asks for a flush. */
        int buffered();

        /** Hands the buffer to the target. Only one writer of a run is in this method at a time. */
        void flush() throws Exception;
    }

    /** Takes the rows that a target refuses only after they were buffered. */
    interface Refusals {
        /** Reports a bad row from within {@link Writer#flush()}. It returns if the run goes on. */
        void reject(Row row, BadRowException cause);
    }
}
