package dev.cannery.parquet.internal.write;

import dev.cannery.api.data.Row;
import dev.cannery.api.run.Sink;
import dev.cannery.parquet.internal.Compression;
import java.io.IOException;
import java.io.OutputStream;

/** Writes one Parquet file: each thread shreds rows into a batch of its own, and they hand those over in turn. */
public final class ParquetSink implements Sink {
    private final FileLayout layout;
    private final FileEncoder file;

    public ParquetSink(FileLayout layout, Compression codec, OutputStream out, int threads) {
        this.layout = layout;
        file = new FileEncoder(layout, codec, out, threads);
    }

    @Override
    public Sink.Writer writer(Row row, Sink.Refusals refusals) {
        return new RowWriter(new RowBatch(layout, row));
    }

    @Override
    public void prepare() throws IOException, InterruptedException {
        file.finish();
    }

    @Override
    public void close() {
        file.close();
    }

    private final class RowWriter implements Sink.Writer {
        private final RowBatch batch;

        RowWriter(RowBatch batch) {
            this.batch = batch;
        }

        @Override
        public void write() {
            batch.add();
        }

        @Override
        public int buffered() {
            return batch.bytes;
        }

        @Override
        public void flush() throws IOException, InterruptedException {
            if (batch.rows > 0) {
                file.add(batch);
            }
        }
    }
}
