package dev.cannery.jdbc.internal.write;

import dev.cannery.api.run.RunContext;
import dev.cannery.api.run.Sink;
import dev.cannery.internal.spill.DigestSet;
import dev.cannery.internal.text.Buffer;
import dev.cannery.jdbc.internal.database.Conflict;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.Set;

/** Finds the rows of a bounded upsert whose key an earlier row of the same run has had, and which would overwrite it. */
final class RepeatedKeys {
    private final RunContext context;
    private final Writing writing;
    private final TargetTable table;
    private final DigestSet seen = new DigestSet();

    /** The loose keys that came twice while rows were held back, so that the table could not yet be asked. */
    private final Set<ByteBuffer> undecided = new HashSet<>();

    RepeatedKeys(RunContext context, TargetTable table) {
        this.context = context;
        this.writing = table.writing;
        this.table = table;
        table.screenWith(this::decide);
    }

    /** Loads the rows, and counts or refuses the repeats among them. */
    void load(Pending rows, KeyDigests keys, Sink.Refusals refusals) throws SQLException, IOException {
        int unsent = 0;
        for (int row = 0; row < rows.size(); row++) {
            boolean repeats = !keys.addExact(row, seen);
            if (!repeats && !keys.addLoose(row, seen)) {
                // Whether 'a' and 'A' are one key only the table can say, once it has the earlier row.
                table.load(rows, unsent, row, refusals);
                unsent = row;
                if (table.backlog().isEmpty()) {
                    repeats = table.operations().clashesInSpelling(rows.load(row));
                } else if (!writing.lastWins()) {
                    undecided.add(looseKey(rows, row));
                }
            }
            if (repeats && writing.lastWins()) {
                context.count("rows that replaced an earlier one with the same key", 1);
            } else if (repeats) {
                table.load(rows, unsent, row, refusals);
                unsent = row + 1;
                rows.load(row);
                refusals.reject(rows.row, repeated().asBadRow());
            }
        }
        table.load(rows, unsent, rows.size(), refusals);
    }

    /** Has each row with an undecided key sent by itself, and refuses it if it would overwrite another spelling. */
    private void decide(Pending rows, int from, int to) throws SQLException {
        for (int row = from; row < to && !undecided.isEmpty(); row++) {
            if (undecided.contains(looseKey(rows, row))
                    && (to - from > 1 || table.operations().clashesInSpelling(rows.load(row)))) {
                throw repeated();
            }
        }
    }

    private ByteBuffer looseKey(Pending rows, int row) {
        rows.load(row);
        Buffer key = new Buffer(32);
        KeyDigests.pack(KeyDigests.cells(rows.row, writing.table().key()), true, key);
        return ByteBuffer.wrap(key.array(), 0, key.length());
    }

    private Refusal repeated() {
        return new Refusal(
                Conflict.NONE,
                "an earlier row has the same key ("
                        + String.join(", ", writing.table().key()) + "); to let the last one win, say mode: upsert");
    }
}
