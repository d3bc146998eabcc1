package dev.cannery.cdc.internal.log;

import dev.cannery.api.run.RunContext;
import dev.cannery.api.run.RunException;
import dev.cannery.jdbc.api.Database;
import dev.cannery.jdbc.api.DatabaseColumn;
import dev.cannery.jdbc.api.DatabaseTable;
import dev.cannery.jdbc.api.Dialect;
import dev.cannery.jdbc.api.Purpose;
import dev.cannery.jdbc.api.Sql;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What differs from one kind of server to the next. One thread uses it at a time. */
public abstract class Server implements AutoCloseable {
    private static final int ANSWER_MILLIS = 120_000;

    public final Database database;
    public final Dialect dialect;

    /** The captured tables, as the pipeline names them. */
    protected final List<String> tables;

    private @Nullable Connection connection;

    protected Server(Database database, List<String> tables) {
        this.database = database;
        this.dialect = database.dialect();
        this.tables = tables;
    }

    /** Stops the run unless the server logs what capture needs. It changes nothing. */
    public abstract void check(RunContext context) throws SQLException;

    /**
     * A table's definition. It changes nothing.
     *
     * @param columns those of {@code found} that the pipeline uses
     * @param needsOldRows who cannot work with only the key of an old row, if anyone
     */
    public abstract Definition define(
            int table, DatabaseTable found, List<DatabaseColumn> columns, Optional<String> needsOldRows)
            throws SQLException, Unfit;

    /** Has the server log the tables as they are now. When this returns, no change that is yet to commit is left out. */
    public void subscribe() throws SQLException, InterruptedException {}

    /** Whether the log has told all that led from one definition of a table to the other. */
    public abstract boolean continues(Definition then, Definition now) throws SQLException;

    /** The tables that may have been altered since the last call without a word in the log. */
    public Set<Integer> alteredUnlogged() throws SQLException {
        return Set.of();
    }

    /** Whether the server still has its log from this point on. */
    public abstract boolean hasLog(Point point) throws SQLException;

    /** Has the server keep its log from now on, and gives the point where that is. */
    public abstract Point startLog() throws SQLException, InterruptedException;

    public abstract Point endOfLog() throws SQLException;

    /** The point that a position of version 1, which is an offset of Debezium's, stands for. */
    public abstract Point pointOf(Map<?, ?> offset) throws SQLException;

    public abstract Log openLog(Point from) throws SQLException, IOException;

    /** Takes a snapshot in which to read some of the tables. */
    public abstract Snapshot snapshot(List<String> read) throws SQLException;

    /** A connection whose first query fixes the moment as of which it reads some tables. */
    public Connection connectToRead(List<String> read) throws SQLException {
        return database.connect(Purpose.READ);
    }

    /** Whether a failure may pass, as when the server restarts, or a table is replaced while it is read. */
    public abstract boolean mayPass(SQLException failure);

    /** Removes what {@link #subscribe} and {@link #startLog} have left on the server, and says what that was. */
    public List<String> retire() throws SQLException, InterruptedException {
        return List.of();
    }

    public static RunException logIsGone() {
        return new RunException(
                "the server's log no longer has the position under --state: it has been discarded, or this is"
                        + " another server; run with --resync all to read the tables again");
    }

    /** A connection for questions, which commits each by itself. */
    public final Connection connection() throws SQLException {
        if (connection == null) {
            Connection opened = database.connect(Purpose.READ);
            connection = opened;
            opened.setAutoCommit(true);
            opened.setNetworkTimeout(Runnable::run, ANSWER_MILLIS);
        }
        return connection;
    }

    /** A query's rows, each as the text of its values, with the empty string for null. */
    public final List<List<String>> rows(String query, Object... values) throws SQLException {
        return Sql.of(query, values).list(connection(), dialect, row -> {
            List<String> texts = new ArrayList<>();
            for (int i = 1; i <= row.getMetaData().getColumnCount(); i++) {
                texts.add(Objects.requireNonNullElse(row.getString(i), ""));
            }
            return texts;
        });
    }

    /** The first column of a query's rows. */
    public final List<String> column(String query, Object... values) throws SQLException {
        return rows(query, values).stream().map(row -> row.get(0)).toList();
    }

    public final String value(String query, Object... values) throws SQLException {
        return column(query, values).get(0);
    }

    protected static void require(String setting, String actual, String needed) {
        if (!actual.equalsIgnoreCase(needed)) {
            throw new RunException(
                    "the server's " + setting + " is '" + actual + "', but capturing changes needs '" + needed + "'");
        }
    }

    /** Gives a connection up, even one that is broken or amid a result. */
    public static void drop(@Nullable Connection connection) {
        try {
            if (connection != null) {
                connection.abort(Runnable::run);
                connection.close();
            }
        } catch (SQLException e) {
            // It is gone either way.
        }
    }

    /** The next question opens a new connection. */
    @Override
    public final void close() {
        drop(connection);
        connection = null;
    }
}
