package dev.cannery.jdbc.internal.dialect;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cannery.api.codec.ValueWriter;
import dev.cannery.api.data.Buffer;
import dev.cannery.api.data.Cell;
import dev.cannery.api.data.Kind;
import dev.cannery.api.data.TextCell;
import dev.cannery.internal.value.ScalarText;
import dev.cannery.internal.value.Words;
import java.sql.Connection;
import java.util.stream.Stream;

/** COPY's text format, which serves columns of any type. */
final class PostgresTextCopy extends PostgresCopy {
    /** By the ordinal of their kind. */
    private static final ValueWriter[] WRITERS =
            Stream.of(Kind.values()).map(PostgresTextCopy::writer).toArray(ValueWriter[]::new);

    PostgresTextCopy(Connection connection, String statement) {
        super(connection, statement, new byte[0], new byte[0]);
    }

    @Override
    public void encode(Cell[] cells, Buffer out) {
        for (Cell cell : cells) {
            if (cell.isNull()) {
                out.append('\\');
                out.append('N');
            } else {
                WRITERS[cell.type().kind().ordinal()].write(cell, out);
            }
            out.append('\t');
        }
        out.array()[out.length() - 1] = '\n';
    }

    private static ValueWriter writer(Kind kind) {
        return switch (kind) {
            case STRING -> (cell, out) -> writeText((TextCell) cell, out);
            case BYTES, JSON, ARRAY ->
                (cell, out) -> {
                    byte[] text = PostgresText.format(cell).getBytes(UTF_8);
                    escape(text, 0, text.length, out);
                };
            default -> ScalarText.writer(kind, ' ');
        };
    }

    /** Copies whole words for as long as they hold nothing to escape, and takes back what lies past the end. */
    private static void writeText(TextCell text, Buffer out) {
        byte[] bytes = text.array();
        byte[] target = out.reserve(text.length() + Long.BYTES);
        int to = text.offset() + text.length();
        int shift = out.length() - text.offset();
        int at = text.offset();
        for (; at <= bytes.length - Long.BYTES; at += Long.BYTES) {
            long word = Words.at(bytes, at);
            Words.set(target, at + shift, word);
            long suspects = ((word - Words.repeat('\r' + 1)) | ((word ^ Words.repeat('\\')) - Words.ONES)) & ~word;
            int plain = Long.numberOfTrailingZeros(suspects & Words.HIGH_BITS) / Byte.SIZE;
            if (at + plain >= to) {
                out.setLength(to + shift);
                return;
            } else if (plain < Long.BYTES) {
                break;
            }
        }
        out.setLength(at + shift);
        escape(bytes, at, to, out);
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
