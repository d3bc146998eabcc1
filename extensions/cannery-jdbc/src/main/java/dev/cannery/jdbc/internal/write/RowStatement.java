package dev.cannery.jdbc.internal.write;

import dev.cannery.api.data.Cell;
import dev.cannery.jdbc.internal.database.Dialect;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Types;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A statement that is run once for each row, in batches. It ends with its connection. */
final class RowStatement implements Operation {
    private final Connection connection;
    private final Dialect dialect;
    private final String text;
    private final Argument[] arguments;
    private @Nullable PreparedStatement statement;

    /** What one question mark takes: a constant of the run if there is one, else a column. */
    record Argument(int column, @Nullable Object constant) {
        static Argument of(int column) {
            return new Argument(column, null);
        }
    }

    RowStatement(Connection connection, Dialect dialect, String text, List<Argument> arguments) {
        this.connection = connection;
        this.dialect = dialect;
        this.text = text;
        this.arguments = arguments.toArray(new Argument[0]);
    }

    @Override
    public void apply(Pending rows, int from, int to) throws SQLException {
        PreparedStatement batch = prepared();
        batch.clearBatch();
        for (int i = from; i < to; i++) {
            bind(batch, rows.load(i));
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
        bind(single, cells);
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

    private void bind(PreparedStatement target, Cell[] cells) throws SQLException {
        for (int i = 0; i < arguments.length; i++) {
            Object constant = arguments[i].constant();
            if (constant != null) {
                dialect.bindValue(target, i + 1, constant);
            } else if (cells[arguments[i].column()].isNull()) {
                target.setNull(i + 1, Types.NULL);
            } else {
                dialect.bind(target, i + 1, cells[arguments[i].column()]);
            }
        }
    }
}
