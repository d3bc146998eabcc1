package dev.cannery.internal.transform;

import dev.cannery.api.data.Cell;
import dev.cannery.api.data.Envelope;
import dev.cannery.api.data.RowKind;
import dev.cannery.internal.graph.RunFailure;

/** The check of a node that cannot work without whole old rows. */
public final class OldRows {
    private static final String BLANK_ROW_HINT = ". In debezium_json, a whole row of nulls and zeros looks the same;"
            + " if the identity is FULL already, give the source the option whole_old_rows: true";

    private OldRows() {}

    public static boolean anyNull(Cell[] cells) {
        for (Cell cell : cells) {
            if (cell.isNull()) {
                return true;
            }
        }
        return false;
    }

    /** Stops the run if the current row is an old one that the source did not send whole. */
    public static void requireWhole(Envelope envelope, String node) {
        if (envelope.isPartial()) {
            throw new RunFailure(
                    envelope.origin() + ": node '" + node + "' needs the whole old row of each update and delete,"
                            + " but the source did not send it; set REPLICA IDENTITY FULL in PostgreSQL, or binlog_row_image=FULL in MySQL"
                            + (envelope.kind() == RowKind.DELETE ? BLANK_ROW_HINT : ""),
                    null);
        }
    }

    /** The same, for a node that passes a delete on by its key. */
    public static void requireWholeUnlessDelete(Envelope envelope, String node) {
        if (envelope.isPartial() && envelope.kind() != RowKind.DELETE) {
            requireWhole(envelope, node);
        }
    }
}
