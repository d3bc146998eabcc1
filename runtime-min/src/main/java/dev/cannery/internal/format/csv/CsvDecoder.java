package dev.cannery.internal.format.csv;

import dev.cannery.api.data.BadRowException;
import dev.cannery.api.data.Column;
import dev.cannery.api.data.Envelope;
import dev.cannery.api.run.Output;
import dev.cannery.api.run.SourceOutputs;
import dev.cannery.internal.file.Chunk;
import dev.cannery.internal.file.TextInputFormat;
import dev.cannery.internal.value.TextParser;
import dev.cannery.internal.value.TextRules;
import dev.cannery.internal.value.Words;
import dev.cannery.internal.value.text.TextValues;
import org.jspecify.annotations.Nullable;

/** Turns one thread's chunks into rows, by the quick path where it can and by the general one where it must. */
final class CsvDecoder implements TextInputFormat.Decoder<CsvCutter> {
    private final CsvReading reading;
    private final SourceOutputs outputs;
    private final Output output;
    private final Envelope envelope;
    private final Marks marks = new Marks();
    private final RecordBatch batch = new RecordBatch();
    private final RawRecord record = new RawRecord();
    private @Nullable Paths paths;

    /** The index and the line of the next record. */
    private int at;

    private long line;

    /**
     * The ways to read the records under one header.
     *
     * @param echoes null if a repeated header could not pass for a row
     */
    private record Paths(
            Header header,
            RecordSplitter splitter,
            RowFiller filler,
            @Nullable HeaderEchoes echoes,
            GeneralPath general) {}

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
        at = chunk.start();
        line = chunk.line();
        try {
            if (file.header().dialect.isSimple() && chunk.end() - chunk.start() <= Marks.MOST_BYTES) {
                readBatches(chunk, current);
            }
            while (at < chunk.end()) {
                readGenerally(chunk, current);
            }
        } finally {
            current.general().flushCounts();
            record.irregular = RawRecord.ALL;
        }
    }

    private void readBatches(Chunk chunk, Paths current) {
        current.splitter().begin(chunk, marks);
        record.bytes = batch.bytes;
        record.edges = batch.edges;
        while (at < chunk.end()) {
            current.splitter().split();
            if (batch.count == 0) {
                readGenerally(chunk, current);
            } else {
                current.filler().parse(batch);
                readBatch(chunk, current);
            }
            if (at < chunk.end()) {
                current.splitter().resume(at);
            }
        }
    }

    private void readBatch(Chunk chunk, Paths current) {
        for (int number = 0; number < batch.count; number++) {
            batch.show(number, record);
            if (fills(current, number)) {
                envelope.setOrigin(chunk.place(), line);
                line += batch.lines[number];
                at = batch.nexts[number];
                output.emit();
            } else if (readGenerally(chunk, current) != batch.nexts[number]) {
                return;
            }
        }
    }

    /** Fills the row from the record on show, unless it is a case for the general path. */
    private boolean fills(Paths current, int number) {
        try {
            current.filler().fill(number);
        } catch (BadRowException e) {
            // The general path finds the first bad cell in the schema's order.
            return false;
        }
        return current.echoes() == null || current.echoes().passes(record);
    }

    /** Reads one record, and gives the index of the next. */
    private int readGenerally(Chunk chunk, Paths current) {
        record.irregular = RawRecord.ALL;
        int next = current.general().read(chunk, at, line);
        line += Words.countLines(chunk.bytes(), at, next, chunk.end());
        at = next;
        return next;
    }

    private Paths pathsFor(Header header) {
        if (paths == null || paths.header() != header) {
            TextRules rules = header.dialect.hasDelimiter(';') ? reading.rules.inSemicolonFile() : reading.rules;
            CellReader[] columns = new CellReader[reading.schema.size()];
            for (int i = 0; i < columns.length; i++) {
                Column column = reading.schema.column(i);
                TextParser parser = TextValues.parser(rules, column.name(), column.type());
                columns[i] = new CellReader(output.row().cell(i), header.positions[i], parser, header.dialect);
            }
            record.header = header;
            AppendedFiles appended = new AppendedFiles(reading, header);
            paths = new Paths(
                    header,
                    new RecordSplitter(batch, header),
                    new RowFiller(reading, header, columns, output, record),
                    appended.mayPassForRows(columns) ? appended.echoes : null,
                    new GeneralPath(reading, header, columns, appended, outputs));
        }
        return paths;
    }
}
