package dev.cannery.internal.format.csv;

import dev.cannery.api.data.Buffer;
import dev.cannery.api.data.Cell;
import dev.cannery.api.data.Row;
import dev.cannery.internal.file.TextOutputFormat;
import dev.cannery.internal.value.KindWriter;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Writes one thread's rows. Columns that come untouched and side by side from a CSV record form a run, which is copied
 * at one stroke if all its cells stand as they would be written.
 */
final class CsvEncoder implements TextOutputFormat.Encoder {
    /** One column, in a chain. The JIT would unroll a loop over an array, which so few rounds never repay. */
    private static final class Field {
        final Cell cell;
        final KindWriter writer;
        boolean isFromRecord;

        @Nullable
        Field next;

        /** If a run starts here: its bits in the raw record, its first and last position there, and the field after it. */
        long bits;

        int first;
        int last;

        @Nullable
        Field afterRun;

        Field(Cell cell, KindWriter writer) {
            this.cell = cell;
            this.writer = writer;
        }
    }

    private final Row row;
    private final byte[] delimiter;
    private final boolean spreadsheetSafe;
    private final RawRecords records;
    private final CellWriter writer;
    private RawRecord record = new RawRecord();
    private @Nullable Header header;
    private @Nullable Field head;

    CsvEncoder(Row row, byte[] delimiter, boolean spreadsheetSafe, RawRecords records) {
        this.row = row;
        this.delimiter = delimiter;
        this.spreadsheetSafe = spreadsheetSafe;
        this.records = records;
        records.addWriter(row);
        writer = new CellWriter(delimiter, spreadsheetSafe);
    }

    @Override
    public void encode(Buffer out) {
        if (head == null || header != record.header) {
            plan();
        }
        for (Field field = head; field != null; ) {
            if (field.bits != 0 && (field.bits & record.irregular) == 0) {
                int from = record.start(field.first);
                out.append(record.bytes, from, record.end(field.last) - from);
                field = field.afterRun;
            } else {
                if (field.isFromRecord) {
                    record.complete();
                }
                if (!field.cell.isNull()) {
                    field.writer.write(field.cell, out);
                }
                field = field.next;
            }
            if (field == null || delimiter.length == 1) {
                out.append(field == null ? '\n' : delimiter[0]);
            } else {
                out.append(delimiter);
            }
        }
    }

    /** Each column starts a run that ends where its predecessor's does, so an irregular cell spoils only what is before it. */
    private void plan() {
        RawRecords.Link[] links = new RawRecords.Link[row.size()];
        for (int column = 0; column < links.length; column++) {
            links[column] = records.find(row.cell(column));
            if (links[column] != null) {
                record = links[column].record();
            }
        }
        header = record.header;
        Field next = null;
        for (int column = links.length - 1; column >= 0; column--) {
            Field field = new Field(
                    row.cell(column), writer.of(row.cell(column).type().kind()));
            field.next = next;
            field.isFromRecord = links[column] != null;
            field.first = positionOf(links[column]);
            field.bits = field.first < 0 ? 0 : RawRecord.bit(field.first);
            field.last = field.first;
            field.afterRun = next;
            if (field.first >= 0 && next != null && next.first == field.first + 1) {
                field.bits |= next.bits;
                field.last = next.last;
                field.afterRun = next.afterRun;
            }
            next = field;
        }
        head = next;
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
