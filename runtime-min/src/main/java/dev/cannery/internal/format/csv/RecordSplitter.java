package dev.cannery.internal.format.csv;

import dev.cannery.internal.file.Chunk;

/** Splits well-formed records of a simple dialect into a {@link RecordBatch}, going from mark to mark. */
final class RecordSplitter extends BatchStep {
    private final RecordBatch batch;
    private final CsvDialect dialect;
    private final int lastCell;

    /** The fewest quoted delimiters with which a record of several lines could be rows between stray quotes. */
    private final int leastDelimiters;

    private final byte delimiter;
    private final byte quote;
    private int[] marks = {};
    private int markCount;
    private int mark;
    private int end;

    /** Where the edges of the next record with quotes go. They lie beyond the marks, in the same array. */
    private int spare;

    /** Of the record in hand: how many delimiters stand inside its quotes, and what the batch wants to know. */
    private int quotedDelimiters;

    private int lines;
    private long irregular;

    RecordSplitter(RecordBatch batch, Header header) {
        this.batch = batch;
        dialect = header.dialect;
        lastCell = header.width - 1;
        leastDelimiters = dialect.isOftenUnquoted() ? Math.max(1, header.leastWidth - 1) : Integer.MAX_VALUE;
        delimiter = header.dialect.delimiter[0];
        quote = header.dialect.quote;
    }

    void begin(Chunk chunk, Marks index) {
        int mostRecords = Math.min(RecordBatch.SIZE, (chunk.end() - chunk.start()) / (lastCell + 1) + 1);
        marks = index.of(chunk.bytes(), chunk.start(), chunk.end(), dialect, mostRecords * (lastCell + 2));
        markCount = index.count();
        mark = 1;
        end = chunk.end();
        batch.bytes = chunk.bytes();
        batch.edges = marks;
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

    /** Fills the batch with the records that follow the last ones, up to the first that is a case for the general path. */
    @Override
    void apply(RecordBatch same) {
        batch.quoted = 0;
        spare = markCount + 1;
        int count = 0;
        while (count < RecordBatch.SIZE && split(batch.bytes, count)) {
            count++;
        }
        batch.count = count;
    }

    private boolean split(byte[] bytes, int number) {
        int from = marks[mark - 1] + 1;
        int last = mark + lastCell;
        if (last >= markCount) {
            return false;
        }
        int next;
        lines = 1;
        irregular = 0;
        byte lineEnd = bytes[marks[last]];
        if ((lineEnd == '\n' || lineEnd == '\r') && areDelimiters(bytes, mark, last)) {
            // The marks themselves are the edges.
            batch.firsts[number] = mark - 1;
            next = finish(bytes, from, last);
        } else {
            batch.firsts[number] = spare;
            batch.quoted |= 1L << number;
            next = splitQuoted(bytes, from);
            spare += lastCell + 2;
        }
        batch.nexts[number] = next;
        batch.lines[number] = lines;
        batch.irregular[number] = irregular;
        return next >= 0;
    }

    private boolean areDelimiters(byte[] bytes, int fromMark, int toMark) {
        int difference = 0;
        for (int i = fromMark; i < toMark; i++) {
            difference |= bytes[marks[i]] ^ delimiter;
        }
        return difference == 0;
    }

    /** Passes the line end at a mark, and gives the index after it. A record of delimiters alone gives -1. */
    private int finish(byte[] bytes, int from, int lineEnd) {
        int at = marks[lineEnd];
        int length = bytes[at] == '\r' && at + 1 < end && bytes[at + 1] == '\n' ? 2 : 1;
        mark = lineEnd + length;
        return at - from > lastCell ? at + length : -1;
    }

    private int splitQuoted(byte[] bytes, int from) {
        int cursor = mark;
        int cell = 0;
        quotedDelimiters = 0;
        marks[spare] = from - 1;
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
                marks[spare + ++cell] = at;
            } else if (found == '\n' || found == '\r') {
                marks[spare + cell + 1] = at;
                boolean mayBeRows = lines > 1 && quotedDelimiters >= leastDelimiters;
                return cell == lastCell && !mayBeRows ? finish(bytes, from, cursor - 1) : -1;
            } else if (found == quote) {
                if (at != marks[spare + cell] + 1) {
                    irregular |= RawRecord.bit(cell);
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
                irregular |= needsQuotes ? 0 : RawRecord.bit(cell);
                return following == delimiter || following == '\n' || following == '\r' ? cursor : -1;
            }
        }
        return -1;
    }
}
