package dev.cannery.jdbc.internal.write;

import dev.cannery.api.data.Cell;
import dev.cannery.jdbc.api.Dialect;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A statement that is run for each row, or for each so many rows, in batches. It ends with its connection. */
final class RowStatement implements RowOperation {
    private final Connection connection;
    private final Dialect dialect;
    private final String text;
    private final Argument[] arguments;
    private final Binder binder;
    private final int rowsEach;
    private @Nullable PreparedStatement statement;

    /** What one question mark takes: a constant of the run if there is one, else a column. */
    record Argument(int column, @Nullable Object constant) {
        static Argument of(int column) {
            return new Argument(column, null);
        }
    }

    /** Binds a cell, which may be null. */
    @FunctionalInterface
    interface Binder {
        void bind(PreparedStatement statement, int index, Cell cell) throws SQLException;
    }

    /** @param rowsEach how many times over the text takes the arguments; it must divide every run of rows */
    RowStatement(
            Connection connection,
            Dialect dialect,
            String text,
            List<Argument> arguments,
            Binder binder,
            int rowsEach) {
        this.binder = binder;
        this.rowsEach = rowsEach;
        this.connection = connection;
        this.dialect = dialect;
        this.text = text;
        this.arguments = arguments.toArray(new Argument[0]);
    }

    @Override
    public void apply(Pending rows, int from, int to) throws SQLException {
        if (from == to) {
            return;
        }
        PreparedStatement batch = prepared();
        batch.clearBatch();
        for (int first = from; first < to; first += rowsEach) {
            for (int i = 0; i < rowsEach; i++) {
                bind(batch, i * arguments.length, rows.load(first + i));
            }
            batch.addBatch();
        }
        try {
            batch.executeBatch();
        } catch (SQLException e) {
            throw discard(batch, e);
        }
    }

    /** Runs the statement for one row, and says how many rows of the table it met. */
    int execute(Cell[] cells) throws SQLException {
        PreparedStatement single = prepared();
        bind(single, 0, cells);
        try {
            return single.executeUpdate();
        } catch (SQLException e) {
            throw discard(single, e);
        }
    }

    /** Not every driver can use a statement again once it has failed. */
    private SQLException discard(PreparedStatement failed, SQLException failure) {
        statement = null;
        try {
            failed.close();
        } catch (SQLException e) {
            failure.addSuppressed(e);
        }
        return failure;
    }

    private PreparedStatement prepared() throws SQLException {
        if (statement == null) {
            statement = connection.prepareStatement(text);
        }
        return statement;
    }

    private void bind(PreparedStatement target, int offset, Cell[] cells) throws SQLException {
        for (int i = 0; i < arguments.length; i++) {
            Object constant = arguments[i].constant();
            if (constant != null) {
                dialect.bindValue(target, offset + i + 1, constant);
            } else {
                binder.bind(target, offset + i + 1, cells[arguments[i].column()]);
            }
        }
    }
}
