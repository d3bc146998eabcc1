package dev.cannery.jdbc.internal.write;

import dev.cannery.api.data.Table;
import dev.cannery.api.run.Setting;
import java.util.Optional;

/**
 * What the build settled about one table of a sink.
 *
 * @param table with the key that the sink goes by
 * @param into the table's name in the database
 * @param statement the user's own statement, which takes the place of all generated SQL
 */
public record Writing(
        Table table, Setting into, Mode mode, boolean createTable, int batchSize, Optional<Setting> statement) {

    /** Whether a row takes the place of the one with its key. */
    boolean byKey() {
        return mode == Mode.UPSERT || table.changes();
    }
}
