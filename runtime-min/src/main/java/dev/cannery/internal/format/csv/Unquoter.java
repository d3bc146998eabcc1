package dev.cannery.internal.format.csv;

import dev.cannery.api.data.Buffer;
import dev.cannery.internal.value.Words;

/** Takes a cell's quotes and escapes off its text. */
final class Unquoter {
    private Unquoter() {}

    /** Whether the inside of a cell holds anything that {@link #remove} would change. */
    static boolean occursIn(byte[] bytes, int from, int to, boolean quoted, CsvDialect dialect) {
        return (quoted && Words.find(bytes, from, to, dialect.quote) < to)
                || (dialect.escape != CsvDialect.NONE && Words.find(bytes, from, to, dialect.escape) < to);
    }

    /** Appends the text that the inside of a cell stands for. An escape before an ordinary character is text too. */
    static void remove(byte[] bytes, int from, int to, boolean quoted, CsvDialect dialect, Buffer out) {
        byte[] text = out.reserve(to - from);
        int length = out.length();
        for (int at = from; at < to; at++) {
            byte next = bytes[at];
            if (at + 1 < to
                    && ((quoted && next == dialect.quote)
                            || (next == dialect.escape && dialect.isPunctuation(bytes[at + 1])))) {
                next = bytes[++at];
            }
            text[length++] = next;
        }
        out.setLength(length);
    }
}
