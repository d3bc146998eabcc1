package dev.cannery.parquet.internal.write;

import dev.cannery.api.data.Row;
import dev.cannery.api.run.Sink;
import dev.cannery.parquet.internal.Compression;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Objects;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;

/** Writes one Parquet file: each thread shreds rows into buffers of its own, and they flush in turn. */
public final class ParquetSink implements Sink {
    private final FileLayout layout;
    private final Compression codec;
    private final OutputStream out;
    private final ExecutorService workers;
    private @Nullable FileEncoder file;

    public ParquetSink(FileLayout layout, Compression codec, OutputStream out, int threads) {
        this.layout = layout;
        this.codec = codec;
        this.out = out;
        workers = Executors.newFixedThreadPool(threads, work -> {
            Thread thread = new Thread(work, "cannery-parquet");
            thread.setDaemon(true);
            return thread;
        });
    }

    @Override
    public void open() throws IOException {
        file = new FileEncoder(layout, codec, out, workers);
    }

    @Override
    public Sink.Writer writer(Row row, Sink.Refusals refusals) {
        return new RowWriter(row);
    }

    @Override
    public void prepare() throws IOException, InterruptedException {
        Objects.requireNonNull(file).finish();
    }

    @Override
    public void close() {
        workers.shutdownNow();
    }

    private final class RowWriter implements Sink.Writer {
        private final Row row;
        private final ColumnBuffer[] buffers;
        private int rows;
        private int buffered;

        RowWriter(Row row) {
            this.row = row;
            buffers = layout.columns.stream().map(ColumnBuffer::new).toArray(ColumnBuffer[]::new);
        }

        @Override
        public void write() {
            Shredder[] shredders = layout.shredders;
            try {
                for (int i = 0; i < shredders.length; i++) {
                    shredders[i].writeNamed(row.cell(i), 0, buffers);
                }
            } catch (RuntimeException | OutOfMemoryError e) {
                for (ColumnBuffer buffer : buffers) {
                    buffer.undo();
                }
                throw e;
            }
            int size = 0;
            for (ColumnBuffer buffer : buffers) {
                buffer.keep();
                size += buffer.size();
            }
            buffered = size;
            rows++;
        }

        @Override
        public int buffered() {
            return buffered;
        }

        @Override
        public void flush() throws IOException, InterruptedException {
            int count = rows;
            rows = 0;
            buffered = 0;
            if (count > 0) {
                Objects.requireNonNull(file).add(buffers, count);
            }
        }
    }
}
