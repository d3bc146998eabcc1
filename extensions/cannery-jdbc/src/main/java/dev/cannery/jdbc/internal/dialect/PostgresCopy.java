package dev.cannery.jdbc.internal.dialect;

import dev.cannery.jdbc.api.BulkLoad;
import java.sql.Connection;
import java.sql.SQLException;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyIn;

/** {@code COPY … FROM STDIN}, in one of its formats. */
abstract class PostgresCopy implements BulkLoad {
    /** The server begins on a message only once it has all of it. */
    private static final int MESSAGE_BYTES = 64 << 10;

    final Connection connection;
    private final String statement;
    private final byte[] header;
    private final byte[] trailer;

    PostgresCopy(Connection connection, String statement, byte[] header, byte[] trailer) {
        this.connection = connection;
        this.statement = statement;
        this.header = header;
        this.trailer = trailer;
    }

    @Override
    public void send(byte[] rows, int from, int to) throws SQLException {
        CopyIn copy = connection.unwrap(PGConnection.class).getCopyAPI().copyIn(statement);
        try {
            write(copy, header, 0, header.length);
            write(copy, rows, from, to);
            write(copy, trailer, 0, trailer.length);
            copy.endCopy();
        } finally {
            if (copy.isActive()) {
                copy.cancelCopy(); // Else the next statement, a rollback too, would wait for it for ever.
            }
        }
    }

    private static void write(CopyIn copy, byte[] bytes, int from, int to) throws SQLException {
        for (int at = from; at < to; at += MESSAGE_BYTES) {
            copy.writeToCopy(bytes, at, Math.min(MESSAGE_BYTES, to - at));
        }
    }
}
