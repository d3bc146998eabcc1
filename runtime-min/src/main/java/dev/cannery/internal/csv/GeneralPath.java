package dev.cannery.internal.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cannery.api.data.BadRowException;
import dev.cannery.api.data.Column;
import dev.cannery.api.run.Output;
import dev.cannery.api.run.RunException;
import dev.cannery.api.run.SourceOutputs;
import dev.cannery.internal.file.Chunk;
import dev.cannery.internal.text.Words;
import org.jspecify.annotations.Nullable;

/** Reads any record: it is here that one is left out, or found to be bad. For one thread and one header. */
final class GeneralPath {
    private static final String HIDDEN = "***";

    private final CsvReading reading;
    private final Header header;
    private final CellReader[] columns;
    private final SourceOutputs outputs;
    private final RecordScanner record;

    GeneralPath(CsvReading reading, Header header, CellReader[] columns, SourceOutputs outputs) {
        this.reading = reading;
        this.header = header;
        this.columns = columns;
        this.outputs = outputs;
        record = new RecordScanner(header.dialect);
    }

    /** Emits, rejects or leaves out the record at an index, and gives the index of the next. */
    int read(Chunk chunk, int from, long line) {
        record.scan(chunk.bytes(), from, chunk.end());
        boolean empty = record.isEmpty() || (header.width > 1 && record.isBlank());
        if (empty && !reading.keepsEmptyRows) {
            reading.context.count("blank rows left out", 1);
            return record.next();
        }
        if (record.isUnclosed() && Words.countLines(chunk.bytes(), from, chunk.end() - 1, chunk.end()) > 0) {
            // Skipping this as one bad row would lose all the rows that follow it.
            throw new RunException(chunk.place() + ":" + line + ": the quote that opens cell " + record.count()
                    + " is never closed; if quotes are ordinary text in this file, use quote: ''");
        }
        BadRowException fault = empty ? null : faultOfForm();
        boolean aligned = fault == null;
        if (aligned) {
            fault = fill(chunk.bytes(), empty);
        }
        if (fault == null) {
            Output output = outputs.table(0);
            output.row().envelope().setOrigin(chunk.place(), line);
            output.emit();
        } else {
            outputs.reject(chunk.place() + ":" + line, fault, text(chunk.bytes(), from, aligned && !empty));
        }
        return record.next();
    }

    private @Nullable BadRowException faultOfForm() {
        if (record.isUnclosed()) {
            return in(record.count() - 1, new BadRowException("expected a closing quote, but the file ends"));
        } else if (record.malformedCell() >= 0) {
            return in(
                    record.malformedCell(),
                    new BadRowException(
                            "expected the cell to end at its closing quote; a quote inside quotes is written twice"));
        } else if (record.count() != header.width) {
            return new BadRowException("expected " + header.width + (header.width == 1 ? " cell" : " cells")
                    + ", but found " + record.count());
        }
        return null;
    }

    private BadRowException in(int position, BadRowException fault) {
        for (int column = 0; column < columns.length; column++) {
            if (columns[column].position == position) {
                return fault.in(reading.schema.column(column).name());
            }
        }
        return fault;
    }

    private @Nullable BadRowException fill(byte[] bytes, boolean empty) {
        for (int i = 0; i < columns.length; i++) {
            CellReader reader = columns[i];
            try {
                if (empty) {
                    reader.cell.setNull();
                } else {
                    reader.read(bytes, record.start(reader.position), record.end(reader.position));
                }
            } catch (BadRowException e) {
                Column column = reading.schema.column(i);
                return (CsvReading.isSensitive(column) ? new BadRowException(e.reason()) : e).in(column.name());
            }
        }
        return null;
    }

    /** The record's text without its sensitive values. If its cells are out of place, any of them could be one. */
    private String text(byte[] bytes, int from, boolean aligned) {
        if (!reading.hasSensitive) {
            return new String(bytes, from, record.end() - from, UTF_8);
        } else if (!aligned) {
            return HIDDEN;
        }
        String[] cells = new String[header.width];
        for (int i = 0; i < cells.length; i++) {
            cells[i] = new String(bytes, record.start(i), record.end(i) - record.start(i), UTF_8);
        }
        for (int i = 0; i < columns.length; i++) {
            if (CsvReading.isSensitive(reading.schema.column(i))) {
                cells[columns[i].position] = HIDDEN;
            }
        }
        return String.join(new String(header.dialect.delimiter, UTF_8), cells);
    }
}
