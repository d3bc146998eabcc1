package dev.cannery.jdbc.internal.write;

import dev.cannery.api.data.Column;
import dev.cannery.jdbc.api.BulkLoad;
import dev.cannery.jdbc.api.Conflict;
import dev.cannery.jdbc.api.Database;
import dev.cannery.jdbc.api.Dialect;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Savepoint;
import org.jspecify.annotations.Nullable;

/** Sends a batch of rows to one table in the fastest way that it allows: all of them, or else none. */
final class Loader {
    private final Database database;
    private final Writing writing;
    private final Pending netted;
    private volatile Statements statements;

    /** The insert serves upserts too, for as long as no key is met twice: a first load is then as fast as an append. */
    private volatile boolean inserting;

    /**
     * A table's operations on one connection. All but the insert need a key.
     *
     * @param bulk what the insert sends through, if anything
     * @param distinctUpsert may be faster than the upsert, but only for rows whose keys differ
     */
    record Statements(
            Connection connection,
            RowOperation insert,
            @Nullable BulkLoad bulk,
            RowOperation upsert,
            RowOperation distinctUpsert,
            RowOperation delete) {

        /** For a table whose rows cannot be found again. */
        static Statements keyless(Connection connection, RowOperation insert, @Nullable BulkLoad bulk) {
            RowOperation none = (rows, from, to) -> {
                throw new IllegalStateException("the table has no key");
            };
            return new Statements(connection, insert, bulk, none, none, none);
        }
    }

    /**
     * @param inserting false if no index would show that a key is taken
     * @param netted where to gather the net changes of a batch
     */
    Loader(Database database, Writing writing, Statements statements, boolean inserting, Pending netted) {
        this.database = database;
        this.writing = writing;
        this.statements = statements;
        this.inserting = inserting;
        this.netted = netted;
    }

    /** Goes on with the same statements on a new connection. */
    void use(Statements renewed) {
        statements = renewed;
    }

    /** The bulk load that rows must be encoded for. Once there is none, there never is again. */
    @Nullable
    BulkLoad bulk() {
        return inserting ? statements.bulk() : null;
    }

    /** Called before a commit. */
    void verify() throws SQLException {
        BulkLoad bulk = statements.bulk();
        if (bulk != null) {
            bulk.verify();
        }
    }

    /**
     * Has the rows take effect as they would one after the other, or gives the refusal.
     *
     * @param guard sees each run of deletes, or of other rows, before the table does
     */
    @Nullable
    Refusal send(Pending rows, int from, int to, RowOperation guard) throws SQLException {
        // Rows that are only inserted, as in a first snapshot, are not worth netting.
        if (inserting && rows.isOneRun(from, to)) {
            Refusal refusal = attempt(() -> applyRuns(rows, from, to, statements.insert(), guard));
            if (!stopsInserting(refusal)) {
                return refusal;
            }
        }
        if (writing.table().changes() && to - from > 1) {
            netted.net(rows, from, to);
            Refusal refusal = sendRuns(netted, 0, netted.size(), statements.distinctUpsert(), guard);
            // The steps that were left out may be those by which rows hand a unique value on.
            if (refusal == null || refusal.conflict == Conflict.FOREIGN_KEY) {
                return refusal;
            }
        }
        return sendRuns(rows, from, to, statements.upsert(), guard);
    }

    /** Writes rows over those with their keys, whatever the sink's mode. */
    @Nullable
    Refusal overwrite(Pending rows, int from, int to) throws SQLException {
        return attempt(() -> statements.upsert().apply(rows, from, to));
    }

    private @Nullable Refusal sendRuns(Pending rows, int from, int to, RowOperation upsert, RowOperation guard)
            throws SQLException {
        if (inserting) {
            Refusal refusal = attempt(() -> applyRuns(rows, from, to, statements.insert(), guard));
            if (!stopsInserting(refusal)) {
                return refusal;
            }
        }
        return attempt(() -> applyRuns(rows, from, to, upsert, guard));
    }

    private boolean stopsInserting(@Nullable Refusal refusal) {
        if (refusal != null && writing.byKey() && refusal.conflict != Conflict.FOREIGN_KEY) {
            inserting = false;
        }
        return !inserting;
    }

    private void applyRuns(Pending rows, int from, int to, RowOperation write, RowOperation guard) throws SQLException {
        for (int start = from, end; start < to; start = end) {
            end = rows.endOfRun(start, to);
            guard.apply(rows, start, end);
            (rows.isDelete(start) ? statements.delete() : write).apply(rows, start, end);
        }
    }

    /** Does all of an action, or undoes it to a savepoint and gives the refusal. */
    @Nullable
    Refusal attempt(Session.Action action) throws SQLException {
        Connection connection = statements.connection();
        Savepoint savepoint = connection.setSavepoint();
        Refusal refusal = null;
        try {
            action.run();
        } catch (SQLException e) {
            refusal = e instanceof Refusal own ? own : refusal(e);
            connection.rollback(savepoint);
        }
        database.dialect().release(connection, savepoint);
        return refusal;
    }

    /** Throws a failure that is no refusal. The database's own words may quote any value of the row. */
    private Refusal refusal(SQLException failure) throws SQLException {
        Dialect dialect = database.dialect();
        if (!dialect.refusesRow(failure)) {
            throw failure;
        }
        boolean sensitive = writing.table().schema().columns().stream().anyMatch(Column::sensitive);
        String reason = sensitive
                ? dialect.code(failure) + " (its message is withheld, as the row has sensitive columns)"
                : database.explain(failure);
        return new Refusal(dialect.conflict(failure), "the database refused the row: " + reason);
    }
}
