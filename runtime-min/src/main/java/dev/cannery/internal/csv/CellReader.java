package dev.cannery.internal.csv;

import dev.cannery.api.data.Cell;
import dev.cannery.internal.file.Chunk;
import dev.cannery.internal.text.Buffer;
import dev.cannery.internal.text.TextParser;
import dev.cannery.internal.text.Words;
import org.jspecify.annotations.Nullable;

/** Reads one column's cells in any spelling, quoted or not. For one thread. */
final class CellReader {
    final Cell cell;

    /** The column's position in a record. */
    final int position;

    /** The next column of its {@link ColumnGroup}. */
    @Nullable
    CellReader next;

    private final TextParser parser;
    private final byte quote;
    private final long nullLengths;
    private final Buffer unquoted = new Buffer(0);

    CellReader(Cell cell, int position, TextParser parser, byte quote) {
        this.cell = cell;
        this.position = position;
        this.parser = parser;
        this.quote = quote;
        this.nullLengths = parser.nullValueLengths();
    }

    /** Whether one of {@code null_values} may have this length. */
    boolean mayBeNullValue(int length) {
        return ((nullLengths >>> length) & 1) != 0;
    }

    /** Reads a cell as it stands in the file, with its quotes if it has them. */
    void read(byte[] bytes, int from, int to) {
        if (from == to || bytes[from] != quote) {
            parser.parse(bytes, from, to, cell);
            return;
        }
        int at = from + 1;
        int end = to - 1;
        int doubled = Words.find(bytes, at, end, quote);
        if (doubled == end) {
            parser.parseQuoted(bytes, at, end, cell);
            return;
        }
        unquoted.setLength(0);
        unquoted.reserve(end - at + Chunk.PADDING);
        while (doubled < end) {
            unquoted.append(bytes, at, doubled + 1 - at);
            at = doubled + 2;
            doubled = Words.find(bytes, at, end, quote);
        }
        unquoted.append(bytes, at, end - at);
        parser.parseQuoted(unquoted.array(), 0, unquoted.length(), cell);
    }
}
