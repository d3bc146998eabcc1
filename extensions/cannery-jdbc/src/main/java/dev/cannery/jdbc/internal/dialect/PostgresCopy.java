package dev.cannery.jdbc.internal.dialect;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cannery.api.data.ArrayCell;
import dev.cannery.api.data.Cell;
import dev.cannery.api.data.SliceCell;
import dev.cannery.api.data.TextCell;
import dev.cannery.internal.text.Buffer;
import dev.cannery.internal.text.TextValues;
import dev.cannery.jdbc.internal.database.BulkLoad;
import java.sql.Connection;
import java.sql.SQLException;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyIn;

/** {@code COPY … FROM STDIN}, in its text format. */
final class PostgresCopy implements BulkLoad {
    /** The server begins on a message only once it has all of it. */
    private static final int MESSAGE_BYTES = 64 << 10;

    private final Connection connection;
    private final String statement;

    PostgresCopy(Connection connection, String statement) {
        this.connection = connection;
        this.statement = statement;
    }

    @Override
    public void encode(Cell[] cells, Buffer out) {
        for (Cell cell : cells) {
            if (cell.isNull()) {
                out.append('\\');
                out.append('N');
            } else if (cell instanceof TextCell text) {
                escape(text.array(), text.offset(), text.offset() + text.length(), out);
            } else if (cell instanceof SliceCell || cell instanceof ArrayCell) {
                byte[] text = PostgresText.format(cell).getBytes(UTF_8);
                escape(text, 0, text.length, out);
            } else {
                TextValues.write(cell, out);
            }
            out.append('\t');
        }
        out.array()[out.length() - 1] = '\n';
    }

    private static void escape(byte[] text, int from, int to, Buffer out) {
        int start = from;
        for (int i = from; i < to; i++) {
            byte b = text[i];
            if (b == '\\' || b == '\t' || b == '\n' || b == '\r') {
                out.append(text, start, i - start);
                out.append('\\');
                out.append(b == '\t' ? 't' : b == '\n' ? 'n' : b == '\r' ? 'r' : b);
                start = i + 1;
            }
        }
        out.append(text, start, to - start);
    }

    @Override
    public void send(byte[] rows, int from, int to) throws SQLException {
        CopyIn copy = connection.unwrap(PGConnection.class).getCopyAPI().copyIn(statement);
        try {
            for (int at = from; at < to; at += MESSAGE_BYTES) {
                copy.writeToCopy(rows, at, Math.min(MESSAGE_BYTES, to - at));
            }
            copy.endCopy();
        } finally {
            if (copy.isActive()) {
                copy.cancelCopy(); // Else the next statement, a rollback too, would wait for it for ever.
            }
        }
    }
}
