package dev.cannery.cdc.internal.log;

import java.io.IOException;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A server's log of committed transactions, from some point on. Tables are counted as the source counts them. */
public interface Log extends AutoCloseable {
    /**
     * Tells the listener of a little more of the log.
     *
     * @param wait whether to wait a few milliseconds if nothing has come
     * @return false if nothing had come
     */
    boolean poll(Listener listener, boolean wait) throws SQLException, IOException, InterruptedException;

    /** Lets the server discard its log up to a point. */
    default void acknowledge(Point point) throws SQLException {}

    @Override
    void close();

    /** Hears what the log says. */
    interface Listener {
        /** @param transaction by which a {@link Snapshot} can tell whether it has seen it */
        void begin(long transaction, Instant committed);

        /** The tables that one of the log's {@linkplain Definition#relations() relations} is a part of. */
        List<Integer> tablesOf(String relation);

        /** By what to decode a table's rows in this transaction, or null if they are not wanted. */
        @Nullable
        Definition definition(int table);

        void change(int table, Change change);

        /** Says that rows of a table have changed in a way that the log does not spell out. */
        void missed(int table, String why);

        /** As {@link #missed}, and the table's rows can no longer be decoded by its definition. */
        void redefined(int table, String why);

        /** Says that a table's definition has changed, though perhaps in nothing that matters. */
        void altered(int table);

        /** Ends a transaction, or passes over a stretch of the log without one. */
        void reached(Point point);
    }
}
