package dev.cannery.jdbc.internal.write;

import dev.cannery.api.data.BadRowException;
import dev.cannery.api.run.RunContext;
import dev.cannery.api.run.Sink;
import dev.cannery.internal.spill.DigestSet;
import java.io.IOException;
import java.sql.SQLException;

/** Finds the rows of a bounded upsert whose key an earlier row of the same run has had, and which would overwrite it. */
final class RepeatedKeys {
    private final RunContext context;
    private final Writing writing;
    private final Loader loader;
    private final Operations.Lookup clashesInSpelling;
    private final DigestSet seen = new DigestSet();

    RepeatedKeys(RunContext context, Writing writing, Loader loader, Operations.Lookup clashesInSpelling) {
        this.context = context;
        this.writing = writing;
        this.loader = loader;
        this.clashesInSpelling = clashesInSpelling;
    }

    /** Loads the rows, and counts or refuses the repeats among them. */
    void load(Pending rows, KeyDigests keys, Sink.Refusals refusals) throws SQLException, IOException {
        int unsent = 0;
        for (int row = 0; row < rows.size(); row++) {
            boolean repeats = !keys.addExact(row, seen);
            if (!repeats && !keys.addLoose(row, seen)) {
                // Whether 'a' and 'A' are one key only the table can say, once it has the earlier row.
                loader.load(rows, unsent, row, refusals);
                unsent = row;
                repeats = clashesInSpelling.test(rows.load(row));
            }
            if (repeats && writing.lastWins()) {
                context.count("rows that replaced an earlier one with the same key", 1);
            } else if (repeats) {
                loader.load(rows, unsent, row, refusals);
                unsent = row + 1;
                rows.load(row);
                refusals.reject(
                        rows.row,
                        new BadRowException("an earlier row has the same key ("
                                + String.join(", ", writing.table().key())
                                + "); to let the last one win, say mode: upsert"));
            }
        }
        loader.load(rows, unsent, rows.size(), refusals);
    }
}
