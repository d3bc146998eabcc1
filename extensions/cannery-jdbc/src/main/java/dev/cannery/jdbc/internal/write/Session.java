package dev.cannery.jdbc.internal.write;

import dev.cannery.jdbc.internal.database.Database;
import dev.cannery.jdbc.internal.database.Purpose;
import dev.cannery.jdbc.internal.database.Sql;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** The connection and the transaction that a run's sinks on one database share. */
final class Session implements AutoCloseable {
    private static final int PING_SECONDS = 60;

    private final Database database;
    private final Deque<Action> opening = new ArrayDeque<>();
    private @Nullable Connection connection;
    private boolean writing;
    private boolean exactlyOnce;

    /** Something to do in the transaction. */
    @FunctionalInterface
    interface Action {
        void run() throws SQLException;
    }

    Session(Database database) {
        this.database = database;
    }

    synchronized Connection connection() throws SQLException {
        if (connection == null) {
            connection = database.connect(Purpose.WRITE);
        }
        return connection;
    }

    /**
     * Has an action run before any sink's first row. It must wait until all sinks are open, since creating a table
     * commits. The last one runs first, so that children are deleted before the parents that are loaded before them.
     */
    synchronized void openWith(Action action) {
        opening.push(action);
    }

    /** Says that some sink must not get its rows twice. All commit as one, so all of them then give receipts. */
    synchronized void requireExactlyOnce() {
        exactlyOnce = true;
    }

    synchronized boolean isExactlyOnce() {
        return exactlyOnce;
    }

    /** Whether there is anything to commit. */
    synchronized boolean isWriting() {
        return writing;
    }

    /** Called before every write. */
    synchronized void begin() throws SQLException {
        writing = true;
        while (!opening.isEmpty()) {
            opening.pop().run();
        }
    }

    synchronized void prepare() throws SQLException {
        if (writing || !opening.isEmpty()) {
            begin();
            Sql.execute(connection(), database.dialect().beforeCommit());
            if (!connection().isValid(PING_SECONDS)) {
                throw new SQLException("the connection was lost");
            }
        }
    }

    synchronized void commit() throws SQLException {
        if (writing) {
            connection().commit();
            writing = false;
        }
    }

    synchronized void rollback() throws SQLException {
        opening.clear();
        writing = false;
        if (connection != null && !connection.isClosed()) {
            connection.rollback();
        }
    }

    @Override
    public synchronized void close() throws SQLException {
        if (connection != null) {
            connection.close();
        }
    }
}
