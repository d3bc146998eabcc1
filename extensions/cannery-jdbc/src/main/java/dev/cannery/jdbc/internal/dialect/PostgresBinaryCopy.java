package dev.cannery.jdbc.internal.dialect;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.cannery.api.codec.ValueWriter;
import dev.cannery.api.data.Buffer;
import dev.cannery.api.data.Cell;
import dev.cannery.jdbc.api.DatabaseColumn;
import dev.cannery.jdbc.api.DatabaseTable;
import dev.cannery.jdbc.api.Dialect;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;

/** COPY's binary format, which spares the server the parsing of numbers and times. Every column must have a plain type. */
final class PostgresBinaryCopy extends PostgresCopy {
    private static final byte[] HEADER = "PGCOPY\n\377\r\n\0\0\0\0\0\0\0\0\0".getBytes(ISO_8859_1);
    private static final byte[] TRAILER = {-1, -1};
    private static final int NULL = -1;

    private final List<DatabaseColumn> columns;
    private final ValueWriter[] writers;
    private final Dialect dialect;
    private final String table;
    private boolean sent;

    PostgresBinaryCopy(
            Connection connection, String statement, List<DatabaseColumn> columns, Dialect dialect, String table) {
        super(connection, statement + " (FORMAT binary)", HEADER, TRAILER);
        this.columns = columns;
        this.dialect = dialect;
        this.table = table;
        this.writers = columns.stream()
                .map(column -> PostgresBinary.writer(column, dialect.codecs()).orElseThrow())
                .toArray(ValueWriter[]::new);
    }

    @Override
    public void encode(Cell[] cells, Buffer out) {
        out.appendBigEndian(cells.length, Short.BYTES);
        for (int i = 0; i < cells.length; i++) {
            if (cells[i].isNull()) {
                out.appendBigEndian(NULL, Integer.BYTES);
            } else {
                writers[i].write(cells[i], out);
            }
        }
    }

    @Override
    public void send(byte[] rows, int from, int to) throws SQLException {
        sent = true;
        super.send(rows, from, to);
    }

    /**
     * The server would read an integer's bytes as a float if the column had become one. COPY's lock lasts until the
     * commit, so the types that the table has now are those that it read the rows as.
     */
    @Override
    public void verify() throws SQLException {
        if (!sent) {
            return;
        }
        sent = false;
        List<DatabaseColumn> now =
                dialect.describe(connection, table).map(DatabaseTable::columns).orElse(List.of());
        for (DatabaseColumn column : columns) {
            if (now.stream()
                    .noneMatch(other -> other.name().equals(column.name())
                            && other.declared().name().equals(column.declared().name()))) {
                throw new SQLException("its column '" + column.name() + "' is no longer " + column.declared());
            }
        }
    }
}
