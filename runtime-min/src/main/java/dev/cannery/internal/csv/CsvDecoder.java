package dev.cannery.internal.csv;

import dev.cannery.api.data.BadRowException;
import dev.cannery.api.data.Envelope;
import dev.cannery.api.run.Output;
import dev.cannery.api.run.SourceOutputs;
import dev.cannery.internal.file.Chunk;
import dev.cannery.internal.file.TextFormat;
import dev.cannery.internal.text.TextParser;
import dev.cannery.internal.text.TextRules;
import org.jspecify.annotations.Nullable;

/** Turns one thread's chunks into rows, by the quick path where it can and by the general one where it must. */
final class CsvDecoder implements TextFormat.Decoder<CsvCutter> {
    private final CsvReading reading;
    private final SourceOutputs outputs;
    private final Output output;
    private final Envelope envelope;
    private final Marks marks = new Marks();
    private final RawRecord record = new RawRecord();
    private @Nullable Paths paths;

    /** The ways to read the records under one header. */
    private record Paths(Header header, Splitter splitter, ColumnGroup[] groups, GeneralPath general) {}

    CsvDecoder(CsvReading reading, SourceOutputs outputs) {
        this.reading = reading;
        this.outputs = outputs;
        output = outputs.table(0);
        envelope = output.row().envelope();
        RawRecords.of(reading.context).add(output.row(), record);
    }

    @Override
    public void decode(Chunk chunk, CsvCutter file) {
        Paths current = pathsFor(file.header());
        Dialect dialect = file.header().dialect;
        Splitter splitter = current.splitter();
        boolean indexed = dialect.isSimple() && chunk.end() - chunk.start() <= Marks.MOST_BYTES;
        if (indexed) {
            splitter.begin(chunk, marks);
        }
        long line = chunk.line();
        int at = chunk.start();
        while (at < chunk.end()) {
            int next = indexed ? readQuickly(chunk, at, line, current) : -1;
            if (next >= 0) {
                line += splitter.lines;
            } else {
                next = current.general().read(chunk, at, line);
                line += Words.countLines(chunk.bytes(), at, next, chunk.end());
                if (indexed) {
                    splitter.resume(next);
                }
            }
            at = next;
        }
    }

    /** Emits the record at an index and gives that of the next; or -1 if it is a case for the general path. */
    private int readQuickly(Chunk chunk, int from, long line, Paths current) {
        int next = current.splitter().split(chunk.bytes(), from);
        if (next < 0) {
            return next;
        }
        try {
            long irregular = current.splitter().irregular();
            for (ColumnGroup group : current.groups()) {
                irregular |= group.fill(record);
            }
            record.irregular = irregular;
        } catch (BadRowException e) {
            // The general path finds the first bad cell in the schema's order.
            return -1;
        }
        envelope.setOrigin(chunk.place(), line);
        try {
            output.emit();
        } finally {
            record.irregular = RawRecord.ALL;
        }
        return next;
    }

    private Paths pathsFor(Header header) {
        if (paths == null || paths.header() != header) {
            TextRules rules = header.dialect.hasDelimiter(';') ? reading.rules.inSemicolonFile() : reading.rules;
            CellReader[] columns = new CellReader[reading.schema.size()];
            for (int i = 0; i < columns.length; i++) {
                TextParser parser = rules.parser(reading.schema.column(i).name());
                columns[i] = new CellReader(output.row().cell(i), header.positions[i], parser, header.dialect.quote);
            }
            ColumnGroup[] groups = ColumnGroup.of(reading, header, columns);
            record.header = header;
            record.neverRegular = 0;
            for (ColumnGroup group : groups) {
                record.neverRegular |= group.neverRegular();
            }
            paths = new Paths(
                    header, new Splitter(record, header), groups, new GeneralPath(reading, header, columns, outputs));
        }
        return paths;
    }
}
