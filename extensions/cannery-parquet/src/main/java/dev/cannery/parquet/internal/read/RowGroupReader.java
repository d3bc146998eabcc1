package dev.cannery.parquet.internal.read;

import dev.cannery.api.data.Buffer;
import dev.cannery.api.data.Row;
import dev.cannery.api.run.Output;
import dev.cannery.api.run.SourceOutputs;
import java.io.IOException;
import java.nio.channels.SeekableByteChannel;
import org.apache.parquet.format.RowGroup;

/** Turns row groups of one file into rows, on one thread. A row's origin is its number in the file, from 1. */
final class RowGroupReader {
    /** What all the columns together may fetch ahead. Large reads spare a remote store many requests. */
    private static final int READ_AHEAD = 16 << 20;

    private final Binding binding;
    private final Footer footer;
    private final SourceOutputs outputs;
    private final Buffer packed = new Buffer(0);

    RowGroupReader(Binding binding, SourceOutputs outputs) {
        this.binding = binding;
        this.footer = binding.footer;
        this.outputs = outputs;
    }

    String path() {
        return footer.path;
    }

    void read(int number) {
        Output output = outputs.table(0);
        Row row = output.row();
        long last = footer.rowsBefore(number + 1);
        try (SeekableByteChannel channel = footer.file.openSeekable()) {
            open(channel, number);
            for (long position = footer.rowsBefore(number) + 1; position <= last; position++) {
                fill(row, number, position == last);
                row.envelope().setOrigin(footer.path, position);
                if (binding.misfits.count() == 0) {
                    output.emit();
                } else {
                    binding.misfits.report(row, outputs);
                }
            }
        } catch (IOException e) {
            throw Damage.unreadable(footer.path, e);
        }
    }

    private void open(SeekableByteChannel channel, int number) throws IOException {
        RowGroup group = footer.group(number);
        int readAhead = Math.max(16 << 10, READ_AHEAD / Math.max(4, binding.cursors.size()));
        try {
            for (ColumnCursor cursor : binding.cursors) {
                cursor.open(new PageReader(channel, group.getColumns().get(cursor.column), readAhead, packed));
            }
        } catch (RuntimeException | OutOfMemoryError e) {
            throw Damage.of(footer.path, place(number), e);
        }
    }

    private void fill(Row row, int number, boolean last) {
        FieldReader[] readers = binding.readers;
        int column = 0;
        try {
            for (; column < readers.length; column++) {
                readers[column].read(row.cell(column));
                if (last) {
                    readers[column].site.cursors().forEach(ColumnCursor::requireEnd);
                }
            }
        } catch (RuntimeException | OutOfMemoryError e) {
            throw Damage.of(footer.path, "column '" + readers[column].site.path() + "' of " + place(number), e);
        }
    }

    private String place(int number) {
        return "row group " + (number + 1) + " of " + footer.groups();
    }
}
