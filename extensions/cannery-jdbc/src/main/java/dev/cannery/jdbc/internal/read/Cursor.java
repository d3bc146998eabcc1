package dev.cannery.jdbc.internal.read;

import dev.cannery.jdbc.api.Dialect;
import dev.cannery.jdbc.api.Fetched;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Streams a selection, in batches of fetched values that are small enough to pass between threads. */
final class Cursor {
    private static final int BATCH_BYTES = 1 << 20;

    private final Selection selection;
    private final Dialect.Fetcher[] fetchers;
    private final PreparedStatement statement;
    private final ResultSet result;
    private long count;
    private boolean finished;

    /** Rows of one relation, the first of which has this number in its selection. */
    record Batch(Relation relation, long firstNumber, List<@Nullable Object[]> rows) {}

    /** A cursor that is given up ends with its connection: closing its result would first read the rest. */
    Cursor(Selection selection, Connection connection, Dialect dialect) throws SQLException {
        this.selection = selection;
        fetchers = selection.relation().fetchers();
        statement = connection.prepareStatement(selection.sql().text());
        statement.setFetchSize(dialect.fetchSize());
        selection.sql().bind(statement, dialect);
        result = statement.executeQuery();
    }

    /** The next rows, or null at the end. */
    @Nullable
    Batch next() throws SQLException {
        List<@Nullable Object[]> rows = new ArrayList<>();
        int[] positions = selection.positions();
        Increment increment = selection.increment().orElse(null);
        for (long weight = 0; weight < BATCH_BYTES && !finished; ) {
            if (!result.next()) {
                finished = true;
                statement.close();
                break;
            }
            @Nullable Object[] row = new Object[fetchers.length];
            for (int i = 0; i < row.length; i++) {
                row[i] = fetchers[i].fetch(result, positions[i]);
                weight += Fetched.weight(row[i]);
            }
            if (increment == null
                    || increment.isNew(row, result.getInt(row.length + 1) == 1, result.getInt(row.length + 2) == 1)) {
                rows.add(row);
            }
        }
        count += rows.size();
        return rows.isEmpty() && finished ? null : new Batch(selection.relation(), count - rows.size() + 1, rows);
    }
}
