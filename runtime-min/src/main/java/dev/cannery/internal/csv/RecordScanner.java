package dev.cannery.internal.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cannery.internal.text.Words;
import java.util.Arrays;

/**
 * Splits one record of any dialect, a byte at a time. A quote opens a cell only as its first byte; inside, two quotes
 * stand for one.
 */
final class RecordScanner {
    /** Cells beyond this many are counted but not kept, so that a record of delimiters cannot exhaust the heap. */
    private static final int MOST_CELLS = 1 << 18;

    private final Dialect dialect;
    private byte[] bytes = {};

    /** Each cell's start and end, quotes included. */
    private int[] bounds = new int[64];

    private int count;
    private int end;
    private int next;
    private boolean terminated;
    private boolean unclosed;
    private int malformed;

    RecordScanner(Dialect dialect) {
        this.dialect = dialect;
    }

    /** Scans the record that starts at {@code from}, up to its terminator or else to {@code limit}. */
    void scan(byte[] source, int from, int limit) {
        bytes = source;
        count = 0;
        unclosed = false;
        malformed = -1;
        int at = from;
        while (true) {
            int start = at;
            boolean quoted = at < limit && bytes[at] == dialect.quote;
            int closed = quoted ? afterQuotes(at, limit) : at;
            at = closed;
            int terminator = 0;
            while (at < limit && (terminator = terminatorAt(at, limit)) == 0 && !holds(dialect.delimiter, at, limit)) {
                at++;
            }
            boolean recordEnds = at == limit || terminator > 0;
            int stop = at == limit ? withoutFinalLineEnd(closed, limit) : at;
            if (quoted && malformed < 0 && !isSpace(closed, stop)) {
                malformed = count;
            }
            add(start, quoted ? closed : stop);
            if (recordEnds) {
                end = unclosed ? withoutFinalLineEnd(start, limit) : stop;
                next = at + terminator;
                // More bytes could make CR LF of a CR.
                terminated = terminator > 0 && (next < limit || bytes[next - 1] != '\r');
                return;
            }
            at += dialect.delimiter.length;
        }
    }

    private int afterQuotes(int opening, int limit) {
        int at = opening + 1;
        while ((at = Words.find(bytes, at, limit, dialect.quote)) < limit) {
            if (at + 1 == limit || bytes[at + 1] != dialect.quote) {
                return at + 1;
            }
            at += 2;
        }
        unclosed = true;
        return limit;
    }

    private int terminatorAt(int at, int limit) {
        if (dialect.rowDelimiter.length > 0) {
            return holds(dialect.rowDelimiter, at, limit) ? dialect.rowDelimiter.length : 0;
        } else if (bytes[at] == '\r') {
            return at + 1 < limit && bytes[at + 1] == '\n' ? 2 : 1;
        }
        return bytes[at] == '\n' ? 1 : 0;
    }

    /** Editors end a file with a line end even where something else ends its records. */
    private int withoutFinalLineEnd(int from, int limit) {
        int stop = limit > from && bytes[limit - 1] == '\n' ? limit - 1 : limit;
        return stop > from && bytes[stop - 1] == '\r' ? stop - 1 : stop;
    }

    private boolean holds(byte[] text, int at, int limit) {
        return bytes[at] == text[0]
                && limit - at >= text.length
                && Arrays.equals(bytes, at, at + text.length, text, 0, text.length);
    }

    private boolean isSpace(int from, int to) {
        for (int i = from; i < to; i++) {
            if (bytes[i] != ' ' && bytes[i] != '\t') {
                return false;
            }
        }
        return true;
    }

    private void add(int start, int stop) {
        if (count < MOST_CELLS) {
            if (2 * count == bounds.length) {
                bounds = Arrays.copyOf(bounds, 2 * bounds.length);
            }
            bounds[2 * count] = start;
            bounds[2 * count + 1] = stop;
        }
        count++;
    }

    int count() {
        return count;
    }

    /** Whether the bounds of all cells are known. */
    boolean isKept() {
        return count <= MOST_CELLS;
    }

    int start(int cell) {
        return bounds[2 * cell];
    }

    int end(int cell) {
        return bounds[2 * cell + 1];
    }

    /** Where the record's text ends. */
    int end() {
        return end;
    }

    /** Where the next record starts. */
    int next() {
        return next;
    }

    /** Whether no further bytes could belong to this record. */
    boolean isTerminated() {
        return terminated;
    }

    /** Whether the last cell's quote is never closed. */
    boolean isUnclosed() {
        return unclosed;
    }

    /** The first cell that has text after its closing quote, or -1. */
    int malformedCell() {
        return malformed;
    }

    /** Whether the record is one cell of nothing but white space. */
    boolean isBlank() {
        return count == 1 && isSpace(start(0), end(0));
    }

    /** Whether the record holds nothing but delimiters. */
    boolean isEmpty() {
        return end - start(0) == (count - 1L) * dialect.delimiter.length;
    }

    /** A cell's text, without its quoting. */
    String text(int cell) {
        String raw = new String(bytes, start(cell), end(cell) - start(cell), UTF_8);
        if (raw.length() < 2 || bytes[start(cell)] != dialect.quote) {
            return raw;
        }
        String quote = raw.substring(0, 1);
        return raw.substring(1, raw.length() - 1).replace(quote.repeat(2), quote);
    }
}
