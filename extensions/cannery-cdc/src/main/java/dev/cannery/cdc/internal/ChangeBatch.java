package dev.cannery.cdc.internal;

import dev.cannery.cdc.internal.log.Change;
import dev.cannery.cdc.internal.log.Point;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/**
 * Some changes, and how things stand after them.
 *
 * @param definitions by table, the id of its definition; none for a table that is stale
 * @param resyncs how many resyncs have been read to their end
 * @param inSnapshot whether the next resync has taken its snapshot
 * @param caughtUp whether the changes so far lead to one state of the database that is no older than any delivered before
 */
public record ChangeBatch(
        List<Entry> changes,
        Point point,
        Map<Integer, String> definitions,
        int resyncs,
        boolean inSnapshot,
        boolean caughtUp) {
    /** Whether the changes come from before the snapshot of the resync with this number. */
    boolean precedes(int resync) {
        return resyncs < resync && !inSnapshot;
    }

    /** A change of a table, and when it was committed or read, with the columns that are in its key. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Entry(int table, Change change, Instant time, boolean[] inKey) {}
}
