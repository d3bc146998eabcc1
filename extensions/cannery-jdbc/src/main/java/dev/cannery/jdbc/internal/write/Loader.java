package dev.cannery.jdbc.internal.write;

import static java.util.Objects.requireNonNull;

import dev.cannery.api.data.BadRowException;
import dev.cannery.api.data.Column;
import dev.cannery.api.run.Sink;
import dev.cannery.jdbc.internal.database.BulkLoad;
import dev.cannery.jdbc.internal.database.Database;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Savepoint;
import org.jspecify.annotations.Nullable;

/**
 * Sends pending rows in order, a batch at a time. When the database refuses a batch, it is undone to a savepoint and
 * sent again in halves, until the rows at fault stand alone.
 */
final class Loader {
    private final Connection connection;
    private final Database database;
    private final Writing writing;
    private final @Nullable Operation upsert;
    private final @Nullable Operation delete;
    private final @Nullable BulkLoad bulk;

    /** It serves upserts too, for as long as no key is met twice: a first load is then as fast as an append. */
    private volatile @Nullable Operation insert;

    private Operation taken = (rows, from, to) -> {};

    /**
     * @param insert absent if no index would show that a key is taken
     * @param upsert absent, like the delete, unless rows go by key
     * @param bulk what the insert sends through, if anything
     */
    Loader(
            Connection connection,
            Database database,
            Writing writing,
            @Nullable Operation insert,
            @Nullable Operation upsert,
            @Nullable Operation delete,
            @Nullable BulkLoad bulk) {
        this.connection = connection;
        this.database = database;
        this.writing = writing;
        this.insert = insert;
        this.upsert = upsert;
        this.delete = delete;
        this.bulk = bulk;
    }

    /** The bulk load that rows must be encoded for. Once there is none, there never is again. */
    @Nullable
    BulkLoad bulk() {
        return insert == null ? null : bulk;
    }

    /** Called before a commit. */
    void verify() throws SQLException {
        if (bulk != null) {
            bulk.verify();
        }
    }

    /** Has each run of rows that the table has taken shown to a listener. */
    void onTaken(Operation listener) {
        taken = listener;
    }

    void load(Pending rows, int start, int end, Sink.Refusals refusals) throws SQLException {
        for (int from = start, to; from < end; from = to) {
            to = from + Math.min(writing.batchSize(), end - from);
            loadBatch(rows, from, to, refusals);
        }
    }

    private void loadBatch(Pending rows, int from, int to, Sink.Refusals refusals) throws SQLException {
        SQLException refusal = attempt(rows, from, to);
        if (refusal != null && insert != null && writing.byKey()) {
            insert = null;
            refusal = attempt(rows, from, to);
        }
        if (refusal == null) {
            taken.apply(rows, from, to);
        } else if (to - from > 1) {
            int middle = (from + to) >>> 1;
            loadBatch(rows, from, middle, refusals);
            loadBatch(rows, middle, to, refusals);
        } else {
            rows.load(from);
            refusals.reject(rows.row, new BadRowException("the database refused the row: " + reason(refusal)));
        }
    }

    /** Sends all of these rows, or none of them and gives the refusal. */
    private @Nullable SQLException attempt(Pending rows, int from, int to) throws SQLException {
        Savepoint savepoint = connection.setSavepoint();
        SQLException refusal = null;
        try {
            for (int start = from, end; start < to; start = end) {
                end = rows.endOfRun(start, to);
                Operation operation = rows.isDelete(start) ? delete : insert != null ? insert : upsert;
                requireNonNull(operation).apply(rows, start, end);
            }
        } catch (SQLException e) {
            if (!database.dialect().refusesRow(e)) {
                throw e;
            }
            refusal = e;
            connection.rollback(savepoint);
        }
        database.dialect().release(connection, savepoint);
        return refusal;
    }

    /** The database's own words may quote any value of the row. */
    private String reason(SQLException refusal) {
        boolean sensitive = writing.table().schema().columns().stream().anyMatch(Column::sensitive);
        return sensitive
                ? database.dialect().code(refusal) + " (its message is withheld, as the row has sensitive columns)"
                : database.explain(refusal);
    }
}
