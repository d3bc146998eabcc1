package dev.cannery.parquet.internal.read;

import java.io.IOException;
import java.nio.channels.SeekableByteChannel;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Decodes the batches of one file to one thread's vectors. A column that nothing reads is decoded only as far as is needed
 * to know that its values fit, until a reject must show them.
 */
final class BatchDecoder implements AutoCloseable {
    /** What all the columns together may fetch ahead. Large reads spare a remote store many requests. */
    private static final int READ_AHEAD = 16 << 20;

    private final SeekableByteChannel channel;
    private final List<ColumnCursor> cursors;
    private final int readAhead;

    /** The columns that nothing reads, by their cursors. */
    private final Map<ColumnCursor, Unread> unread = new HashMap<>();

    private static final class Unread {
        final Domain domain;

        /** This thread's own decoder, which follows the shared one only when it must, and its place. */
        @Nullable
        ColumnDecoder decoder;

        int group = -1;
        long offset;

        Unread(Domain domain) {
            this.domain = domain;
        }
    }

    BatchDecoder(Binding binding) {
        cursors = binding.cursors;
        readAhead = Math.max(16 << 10, READ_AHEAD / Math.max(4, cursors.size()));
        try {
            channel = binding.footer.file.openSeekable();
        } catch (IOException e) {
            throw Damage.unreadable(binding.footer.path, e);
        }
    }

    void onlyCheck(ColumnCursor cursor, Domain domain) {
        unread.put(cursor, new Unread(domain));
    }

    void decode(Batch batch) throws InterruptedException {
        for (int i = 0; i < cursors.size(); i++) {
            ColumnCursor cursor = cursors.get(i);
            Unread column = unread.get(cursor);
            Domain onlyChecked = column == null ? null : column.domain;
            cursor.moveTo(0);
            ColumnDecoder decoder = batch.enter(i);
            decoder.use(channel);
            if (batch.offset == 0) {
                open(decoder, batch, cursor, onlyChecked);
            }
            if (onlyChecked != null && onlyChecked.admitsAll()) {
                continue;
            }
            try {
                decoder.read(batch.rows, cursor.vector);
                if (batch.endsGroup()) {
                    decoder.finish();
                }
            } catch (IOException | RuntimeException | OutOfMemoryError e) {
                throw batch.damage(cursor.owner, e);
            }
        }
        batch.leave();
    }

    /** Decodes the columns that nothing reads after all. */
    void complete(Batch batch) {
        for (ColumnCursor cursor : cursors) {
            Unread column = unread.get(cursor);
            if (column != null && (column.group != batch.group || column.offset <= batch.offset)) {
                catchUp(column, batch, cursor);
            }
        }
    }

    private void catchUp(Unread column, Batch batch, ColumnCursor cursor) {
        ColumnDecoder decoder = column.decoder == null ? new ColumnDecoder() : column.decoder;
        column.decoder = decoder;
        decoder.use(channel);
        if (column.group != batch.group) {
            open(decoder, batch, cursor, null);
            column.group = batch.group;
            column.offset = 0;
        }
        try {
            while (column.offset < batch.offset) {
                int rows =
                        (int) Math.min(batch.offset - column.offset, Math.max(batch.rows, cursor.vector.values.length));
                decoder.read(rows, cursor.vector);
                column.offset += rows;
            }
            decoder.read(batch.rows, cursor.vector);
            column.offset += batch.rows;
        } catch (IOException | RuntimeException | OutOfMemoryError e) {
            throw batch.damage(cursor.owner, e);
        }
    }

    private void open(ColumnDecoder decoder, Batch batch, ColumnCursor cursor, @Nullable Domain onlyChecked) {
        try {
            RowGroup group = batch.footer.group(batch.group);
            ColumnChunk chunk = group.columns().get(cursor.vector.leaf.column());
            decoder.open(chunk, readAhead, onlyChecked);
            if (cursor.vector.leaf.repetition() == 0 && chunk.entries() != group.rows()) {
                throw new IllegalStateException(
                        chunk.entries() < group.rows()
                                ? "a column has too few values"
                                : "a column has more values than there are rows");
            }
        } catch (IOException e) {
            throw Damage.unreadable(batch.footer.path, e);
        } catch (RuntimeException e) {
            throw batch.damage(cursor.owner, e);
        }
    }

    @Override
    public void close() throws IOException {
        try (channel) {
            for (Unread column : unread.values()) {
                if (column.decoder != null) {
                    column.decoder.close();
                }
            }
        }
    }
}
