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
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns one thread's chunks into rows, by the quick path where it can and by the general one where it must. */
final class CsvDecoder implements TextInputFormat.Decoder<CsvCutter> {
    private final CsvReading reading;
    private final SourceOutputs outputs;
    private final Output output;
    private final Envelope envelope;
    private final Marks marks = new Marks();
    private final RawRecord record = new RawRecord();
    private @Nullable Paths paths;

    /** The ways to read the records under one header. */
    @SuppressWarnings("ArrayRecordComponent") // The hot loop runs over it, and nothing compares it.
    private record Paths(Header header, RecordSplitter splitter, DecodeStep[] steps, GeneralPath general) {}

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
        CsvDialect dialect = file.header().dialect;
        RecordSplitter splitter = current.splitter();
        boolean indexed = dialect.isSimple() && chunk.end() - chunk.start() <= Marks.MOST_BYTES;
        if (indexed) {
            splitter.begin(chunk, marks);
        }
        try {
            readRecords(chunk, current, indexed);
        } finally {
            current.general().flushCounts();
            record.irregular = RawRecord.ALL;
        }
    }

    private void readRecords(Chunk chunk, Paths current, boolean indexed) {
        RecordSplitter splitter = current.splitter();
        long line = chunk.line();
        int at = chunk.start();
        while (at < chunk.end()) {
            if (indexed && readQuickly(chunk.place(), line, current.steps())) {
                line += splitter.lines;
                at = splitter.next;
                continue;
            }
            record.irregular = RawRecord.ALL;
            int next = current.general().read(chunk, at, line);
            line += Words.countLines(chunk.bytes(), at, next, chunk.end());
            at = next;
            if (indexed) {
                splitter.resume(next);
            }
        }
    }

    /** Emits the next record, unless it is a case for the general path. */
    private boolean readQuickly(String place, long line, DecodeStep[] steps) {
        try {
            for (DecodeStep step : steps) {
                if (!step.apply(record)) {
                    return false;
                }
            }
        } catch (BadRowException e) {
            // The general path finds the first bad cell in the schema's order.
            return false;
        }
        envelope.setOrigin(place, line);
        output.emit();
        return true;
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
            List<ColumnGroup> groups = ColumnGroup.of(reading, header, columns, output);
            record.header = header;
            record.neverRegular = 0;
            for (ColumnGroup group : groups) {
                record.neverRegular |= group.neverRegular();
            }
            RecordSplitter splitter = new RecordSplitter(record, header);
            List<DecodeStep> steps = new ArrayList<>(groups);
            steps.add(0, splitter);
            AppendedFiles appended = new AppendedFiles(reading, header);
            if (appended.mayPassForRows(columns)) {
                steps.add(appended.echoes);
            }
            GeneralPath general = new GeneralPath(reading, header, columns, appended, outputs);
            paths = new Paths(header, splitter, steps.toArray(new DecodeStep[0]), general);
        }
        return paths;
    }
}
