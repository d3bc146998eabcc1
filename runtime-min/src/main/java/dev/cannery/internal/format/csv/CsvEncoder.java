package dev.cannery.internal.format.csv;

import dev.cannery.api.data.Buffer;
import dev.cannery.api.data.Row;
import dev.cannery.internal.file.TextOutputFormat;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Writes one thread's rows. Columns that come untouched and side by side from a CSV record form a run, which is copied
 * at one stroke if all its cells stand as they would be written.
 */
final class CsvEncoder implements TextOutputFormat.Encoder {
    /**
     * Columns from {@code first} up to {@code end}.
     *
     * @param position where the first stands in the raw record
     * @param bits their bits in the raw record; 0 if they are not from it
     */
    private record Run(int first, int end, int position, long bits) {}

    private final Row row;
    private final byte[] delimiter;
    private final boolean spreadsheetSafe;
    private final RawRecords records;
    private final CellWriter writer;
    private RawRecord record = new RawRecord();
    private @Nullable Header header;
    private Run[] runs = {};

    CsvEncoder(Row row, byte[] delimiter, boolean spreadsheetSafe, RawRecords records) {
        this.row = row;
        this.delimiter = delimiter;
        this.spreadsheetSafe = spreadsheetSafe;
        this.records = records;
        writer = new CellWriter(delimiter, spreadsheetSafe);
    }

    @Override
    public void encode(Buffer out) {
        if (runs.length == 0 || header != record.header) {
            plan();
        }
        for (Run run : runs) {
            if (run.bits != 0 && (run.bits & record.irregular) == 0) {
                separate(run.first, out);
                copy(run.position, run.end - run.first, out);
            } else {
                writeEach(run, out);
            }
        }
        out.append('\n');
    }

    private void writeEach(Run run, Buffer out) {
        for (int column = run.first; column < run.end; column++) {
            separate(column, out);
            writer.write(row.cell(column), out);
        }
    }

    private void separate(int column, Buffer out) {
        if (column > 0 && delimiter.length == 1) {
            out.append(delimiter[0]);
        } else if (column > 0) {
            out.append(delimiter);
        }
    }

    private void copy(int position, int cells, Buffer out) {
        int from = record.start(position);
        out.append(record.bytes, from, record.end(position + cells - 1) - from);
    }

    private void plan() {
        RawRecords.Link[] links = new RawRecords.Link[row.size()];
        for (int column = 0; column < links.length; column++) {
            links[column] = records.find(row.cell(column));
            if (links[column] != null) {
                record = links[column].record();
            }
        }
        header = record.header;
        List<Run> planned = new ArrayList<>();
        for (int column = 0; column < links.length; column++) {
            int position = positionOf(links[column]);
            long bit = position < 0 ? 0 : RawRecord.bit(position);
            Run last = planned.isEmpty() ? null : planned.get(planned.size() - 1);
            boolean joins =
                    last != null && (last.bits == 0 ? bit == 0 : position == last.position + column - last.first);
            if (last != null && joins) {
                planned.set(planned.size() - 1, new Run(last.first, column + 1, last.position, last.bits | bit));
            } else {
                planned.add(new Run(column, column + 1, position, bit));
            }
        }
        runs = planned.toArray(new Run[0]);
    }

    /** Where a cell may be copied from, or -1. */
    private int positionOf(RawRecords.@Nullable Link link) {
        if (link == null || link.record() != record || header == null || spreadsheetSafe) {
            return -1;
        }
        int position = header.positions[link.column()];
        boolean sameDialect = header.dialect.quote == '"' && Arrays.equals(header.dialect.delimiter, delimiter);
        return sameDialect && (record.neverRegular & RawRecord.bit(position)) == 0 ? position : -1;
    }
}
