package dev.cannery.jdbc.internal.dialect;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cannery.api.codec.Codecs;
import dev.cannery.api.codec.ValueWriter;
import dev.cannery.api.data.Buffer;
import dev.cannery.api.data.Cell;
import dev.cannery.api.data.Kind;
import dev.cannery.api.data.TextCell;
import java.sql.Connection;
import java.util.stream.Stream;

/** COPY's text format, which serves columns of any type. */
final class PostgresTextCopy extends PostgresCopy {
    /** By the ordinal of their kind. */
    private final ValueWriter[] writers;

    PostgresTextCopy(Connection connection, String statement, Codecs codecs) {
        super(connection, statement, new byte[0], new byte[0]);
        writers = Stream.of(Kind.values()).map(kind -> writer(kind, codecs)).toArray(ValueWriter[]::new);
    }

    @Override
    public void encode(Cell[] cells, Buffer out) {
        for (Cell cell : cells) {
            if (cell.isNull()) {
                out.append('\\');
                out.append('N');
            } else {
                writers[cell.type().kind().ordinal()].write(cell, out);
            }
            out.append('\t');
        }
        out.array()[out.length() - 1] = '\n';
    }

    private static ValueWriter writer(Kind kind, Codecs codecs) {
        return switch (kind) {
            case STRING -> (cell, out) -> writeText((TextCell) cell, out);
            case BYTES, JSON, ARRAY, MAP, STRUCT ->
                (cell, out) -> {
                    byte[] text = PostgresText.format(cell, codecs).getBytes(UTF_8);
                    escape(text, 0, text.length, out);
                };
            default -> codecs.textWriter(kind);
        };
    }

    private static void writeText(TextCell text, Buffer out) {
        int to = text.offset() + text.length();
        if (!out.appendIfPlain(text.array(), text.offset(), to, false)) {
            escape(text.array(), text.offset(), to, out);
        }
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
}
