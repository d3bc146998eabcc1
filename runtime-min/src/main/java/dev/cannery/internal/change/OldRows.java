package dev.cannery.internal.change;

import dev.cannery.api.data.Envelope;
import dev.cannery.internal.run.RunFailure;

/** The check of a node that cannot work without whole old rows. */
public final class OldRows {
    private OldRows() {}

    /** Stops the run if the current row is an old one that the source did not send whole. */
    public static void requireWhole(Envelope envelope, String node) {
        if (envelope.isPartial()) {
            throw new RunFailure(
                    envelope.origin() + ": node '" + node + "' needs the whole old row of each update and delete,"
                            + " but the source did not send it; set REPLICA IDENTITY FULL in PostgreSQL, or binlog_row_image=FULL in MySQL",
                    null);
        }
    }
}
