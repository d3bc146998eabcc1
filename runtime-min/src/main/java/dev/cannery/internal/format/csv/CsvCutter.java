package dev.cannery.internal.format.csv;

import dev.cannery.internal.file.Chunk;
import dev.cannery.internal.file.TextInputFormat;
import dev.cannery.internal.value.Words;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Passes what stands above one file's records, and then finds where they end. */
final class CsvCutter implements TextInputFormat.Cutter {
    private final CsvReading reading;
    private int linesToSkip;
    private @Nullable Header header;
    private long line = 1;
    private boolean inQuotes;

    CsvCutter(CsvReading reading) {
        this.reading = reading;
        linesToSkip = reading.skipRows;
    }

    /** The file's header, which is known before any chunk is cut. */
    Header header() {
        return Objects.requireNonNull(header);
    }

    @Override
    public long line() {
        return line;
    }

    @Override
    public String whyEndless() {
        return inQuotes ? "a quote in it is never closed" : "";
    }

    @Override
    public int cut(Chunk chunk, boolean last) {
        skipLines(chunk, last);
        if (header == null && linesToSkip == 0) {
            header = new HeaderFinder(reading, chunk, last).find();
        }
        int cut;
        if (header == null) {
            cut = chunk.start();
        } else if (reading.skipFooter > 0 || !header.dialect.isSimple()) {
            cut = cutByRecords(chunk, last, header.dialect);
        } else {
            cut = last ? chunk.end() : cutByQuotes(chunk.bytes(), chunk.start(), chunk.end(), header.dialect);
        }
        line = chunk.line() + Words.countLines(chunk.bytes(), chunk.start(), cut, chunk.end());
        return cut;
    }

    private void skipLines(Chunk chunk, boolean last) {
        for (; linesToSkip > 0 && chunk.start() < chunk.end(); linesToSkip--) {
            RecordScanner lines = new RecordScanner(reading.lines);
            lines.scan(chunk.bytes(), chunk.start(), chunk.end());
            if (!last && !lines.isTerminated()) {
                return;
            }
            int passed = Words.countLines(chunk.bytes(), chunk.start(), lines.next(), chunk.end());
            chunk.skipTo(lines.next(), chunk.line() + passed);
        }
    }

    /** Jumps from quote to quote, and gives the index after the last line end that lies between quoted cells. */
    private int cutByQuotes(byte[] bytes, int start, int end, CsvDialect dialect) {
        // A final CR may be half of CR LF.
        int limit = end > start && bytes[end - 1] == '\r' ? end - 1 : end;
        int cut = start;
        int at = start;
        inQuotes = false;
        while (at < limit) {
            int quote = Words.find(bytes, at, limit, dialect.quote);
            cut = afterLastLineEnd(bytes, at, quote, cut);
            at = quote + 1;
            if (quote < limit && (quote == cut || bytes[quote - 1] == dialect.delimiter[0])) {
                do {
                    at = Words.find(bytes, at, limit, dialect.quote) + 2;
                } while (at <= limit && bytes[at - 1] == dialect.quote);
                at--;
                inQuotes = at > limit;
            }
        }
        return cut;
    }

    private static int afterLastLineEnd(byte[] bytes, int from, int to, int otherwise) {
        for (int i = to - 1; i >= from; i--) {
            if (bytes[i] == '\n' || bytes[i] == '\r') {
                return i + 1;
            }
        }
        return otherwise;
    }

    /** Goes record by record, and holds back those that may be the footer. */
    private int cutByRecords(Chunk chunk, boolean last, CsvDialect dialect) {
        RecordScanner scanner = new RecordScanner(dialect);
        Deque<Integer> heldBack = new ArrayDeque<>();
        int at = chunk.start();
        while (at < chunk.end()) {
            scanner.scan(chunk.bytes(), at, chunk.end());
            inQuotes = scanner.isUnclosed();
            if (!last && !scanner.isTerminated()) {
                break;
            } else if (inQuotes && Words.countLines(chunk.bytes(), at, chunk.end() - 1, chunk.end()) > 0) {
                // Rows that an open quote has swallowed are no footer: the decoder reports it.
                return chunk.end();
            }
            if (reading.skipFooter > 0 && !scanner.isBlank() && !scanner.isEmpty()) {
                heldBack.addLast(at);
                if (heldBack.size() > reading.skipFooter) {
                    heldBack.removeFirst();
                }
            }
            at = scanner.next();
        }
        if (last && !heldBack.isEmpty()) {
            reading.context.count("footer lines left out", heldBack.size());
        }
        return heldBack.isEmpty() ? at : heldBack.getFirst();
    }
}
