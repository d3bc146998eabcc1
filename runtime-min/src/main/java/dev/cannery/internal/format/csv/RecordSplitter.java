package dev.cannery.internal.format.csv;

import dev.cannery.internal.file.Chunk;

/** Splits well-formed records of a simple dialect into a {@link RawRecord}, going from mark to mark. */
final class RecordSplitter extends DecodeStep {
    private final RawRecord record;
    private final CsvDialect dialect;
    private final int[] edges;
    private final int lastCell;
    /** The fewest quoted delimiters with which a record of several lines could be rows between stray quotes. */
    private final int leastDelimiters;

    private final byte delimiter;
    private final byte quote;
    private int[] marks = {};
    private int markCount;
    private int mark;
    private int end;

    /** How many delimiters stand inside the quotes of this record. */
    private int quotedDelimiters;

    /** The line ends that the last record took, its own among them. */
    int lines;

    /** Where the record after the last one starts. */
    int next;

    RecordSplitter(RawRecord record, Header header) {
        dialect = header.dialect;
        this.record = record;
        edges = new int[header.width + 1];
        lastCell = header.width - 1;
        leastDelimiters = dialect.isOftenUnquoted() ? Math.max(1, header.leastWidth - 1) : Integer.MAX_VALUE;
        delimiter = header.dialect.delimiter[0];
        quote = header.dialect.quote;
    }

    void begin(Chunk chunk, Marks index) {
        record.bytes = chunk.bytes();
        marks = index.of(chunk.bytes(), chunk.start(), chunk.end(), dialect);
        markCount = index.count();
        mark = 1;
        end = chunk.end();
    }

    /** Goes on at an index that the general path has reached. */
    void resume(int index) {
        while (marks[mark - 1] >= index) {
            mark--;
        }
        while (marks[mark] < index) {
            mark++;
        }
    }

    /** Splits the record that follows the last one. Cells whose quoting is not a writer's are marked as irregular. */
    @Override
    boolean apply(RawRecord raw) {
        next = split(raw.bytes, marks[mark - 1] + 1);
        return next >= 0;
    }

    /** Gives the index of the next record, or -1. */
    private int split(byte[] bytes, int from) {
        record.irregular = 0;
        lines = 1;
        int last = mark + lastCell;
        if (last >= markCount || !areDelimiters(bytes, mark, last)) {
            return splitQuoted(bytes, from);
        }
        int at = marks[last];
        if (bytes[at] != '\n' && bytes[at] != '\r') {
            return splitQuoted(bytes, from);
        }
        // The marks themselves are the edges.
        record.point(marks, mark - 1, false);
        return finish(bytes, from, last);
    }

    private boolean areDelimiters(byte[] bytes, int fromMark, int toMark) {
        int difference = 0;
        for (int i = fromMark; i < toMark; i++) {
            difference |= bytes[marks[i]] ^ delimiter;
        }
        return difference == 0;
    }

    /** Passes the line end at a mark. A record of delimiters alone is left to the general path. */
    private int finish(byte[] bytes, int from, int lineEnd) {
        int at = marks[lineEnd];
        int length = bytes[at] == '\r' && at + 1 < end && bytes[at + 1] == '\n' ? 2 : 1;
        mark = lineEnd + length;
        return at - from > lastCell ? at + length : -1;
    }

    private int splitQuoted(byte[] bytes, int from) {
        record.point(edges, 0, true);
        int cursor = mark;
        int cell = 0;
        quotedDelimiters = 0;
        edges[0] = from - 1;
        while (true) {
            int at = marks[cursor++];
            if (at >= end) {
                return -1;
            }
            byte found = bytes[at];
            if (found == delimiter) {
                if (cell == lastCell) {
                    return -1;
                }
                edges[++cell] = at;
            } else if (found == '\n' || found == '\r') {
                edges[cell + 1] = at;
                boolean mayBeRows = lines > 1 && quotedDelimiters >= leastDelimiters;
                return cell == lastCell && !mayBeRows ? finish(bytes, from, cursor - 1) : -1;
            } else if (found == quote) {
                if (at != edges[cell] + 1) {
                    record.irregular |= RawRecord.bit(cell);
                } else if ((cursor = passQuoted(bytes, cursor, cell)) < 0) {
                    return -1;
                }
            }
        }
    }

    /** Gives the mark after a cell's closing quote, or -1 if the cell does not end there. */
    private int passQuoted(byte[] bytes, int cursor, int cell) {
        boolean needsQuotes = false;
        while (marks[cursor] < end - 1) {
            int at = marks[cursor++];
            byte found = bytes[at];
            byte following = bytes[at + 1];
            if (found != quote) {
                lines += found == '\n' || (found == '\r' && following != '\n') ? 1 : 0;
                quotedDelimiters += found == delimiter ? 1 : 0;
                needsQuotes |= found == delimiter || found == '\n' || found == '\r';
            } else if (following == quote) {
                cursor++;
                needsQuotes = true;
            } else {
                record.irregular |= needsQuotes ? 0 : RawRecord.bit(cell);
                return following == delimiter || following == '\n' || following == '\r' ? cursor : -1;
            }
        }
        return -1;
    }
}
