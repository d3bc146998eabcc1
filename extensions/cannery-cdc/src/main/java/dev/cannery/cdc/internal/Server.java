package dev.cannery.cdc.internal;

import dev.cannery.api.run.RunContext;
import dev.cannery.api.run.RunException;
import dev.cannery.jdbc.internal.database.Database;
import dev.cannery.jdbc.internal.database.DatabaseTable;
import dev.cannery.jdbc.internal.database.Purpose;
import dev.cannery.jdbc.internal.database.Sql;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** What differs from one kind of server to the next. It is asked seldom, so it keeps no connection. */
abstract class Server {
    final Database database;

    /** Something to find out or do on a connection. */
    interface Errand<T> {
        T run(Connection connection) throws SQLException;
    }

    Server(Database database) {
        this.database = database;
    }

    /** Stops the run unless the server logs what capture needs, and still has this stream's place in the log. */
    abstract void check(Notebook notebook, RunContext context);

    /** Whether the log holds a table's old rows whole, rather than their keys. It stops the run if it holds neither. */
    abstract boolean logsWholeRows(DatabaseTable table);

    /** A table's schema, or its database, and its own name, as Debezium spells them. */
    abstract String qualify(String table);

    /** The field of a record's {@code source} that has the first part of that name. */
    abstract String qualifierField();

    /** The connector and its settings. */
    abstract Map<String, String> settings(Address address, Notebook notebook, Collection<String> tables);

    /** Removes from the server what a stream has left there that will never be resumed. */
    void forget(Notebook notebook) {}

    final DatabaseTable describe(String table) {
        return ask(connection -> database.dialect().describe(connection, table))
                .orElseThrow(() -> new RunException("table '" + table + "' does not exist"));
    }

    /** The first column of a query's rows. */
    final List<String> query(String text, Object... values) {
        return ask(connection -> Sql.of(text, values)
                .list(connection, database.dialect(), row -> Objects.requireNonNullElse(row.getString(1), "")));
    }

    final <T> T ask(Errand<T> errand) {
        try (Connection connection = database.connect(Purpose.WRITE)) {
            connection.setAutoCommit(true);
            return errand.run(connection);
        } catch (SQLException e) {
            throw database.failure("cannot capture changes", e);
        }
    }

    static void require(String setting, String actual, String needed) {
        if (!actual.equalsIgnoreCase(needed)) {
            throw new RunException(
                    "the server's " + setting + " is '" + actual + "', but capturing changes needs '" + needed + "'");
        }
    }
}
