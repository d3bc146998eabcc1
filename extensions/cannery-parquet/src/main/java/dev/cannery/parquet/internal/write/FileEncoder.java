package dev.cannery.parquet.internal.write;

import dev.cannery.parquet.internal.Compression;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * Gathers batches of rows into row groups. Three things go on at once: the run's threads shred the next batches, the
 * threads here encode the last few, each column on one thread, and one of them writes the previous row group. So a row group
 * is only ever held compressed, and the file's bytes do not depend on which thread does what.
 */
final class FileEncoder implements AutoCloseable {
    /** The size of its plain values past which a row group takes no further batch. */
    private static final int GROUP_BYTES = 32 << 20;

    /** How much is handed to the encoders at a time: a <em>round</em>. */
    private static final int ROUND_BYTES = 4 << 20;

    private final FileWriter file;
    private final ChunkEncoder[] encoders;
    private final PageWriter[] pageWriters;
    private final ExecutorService threads;

    private Round gathering;
    private Round encoding;
    private @Nullable Future<?> writing;
    private long groupRows;
    private long groupBytes;

    FileEncoder(FileLayout layout, Compression codec, OutputStream out, int threadCount) {
        file = new FileWriter(layout, out);
        Queue<byte[]> blocks = new ConcurrentLinkedQueue<>();
        encoders = new ChunkEncoder[layout.columns.size()];
        for (int i = 0; i < encoders.length; i++) {
            encoders[i] = new ChunkEncoder(layout.columns.get(i), codec, blocks);
        }
        pageWriters = new PageWriter[Math.min(threadCount, encoders.length)];
        for (int i = 0; i < pageWriters.length; i++) {
            pageWriters[i] = new PageWriter(codec);
        }
        threads = Executors.newFixedThreadPool(pageWriters.length + 1, work -> {
            Thread thread = new Thread(work, "cannery-parquet");
            thread.setDaemon(true);
            return thread;
        });
        gathering = new Round(layout.newBuffers());
        encoding = new Round(layout.newBuffers());
    }

    /** Takes the rows out of a batch. */
    void add(RowBatch batch) throws IOException, InterruptedException {
        gathering.bytes += batch.bytes;
        groupRows += batch.rows;
        groupBytes += batch.bytes;
        batch.drainTo(gathering.columns);
        boolean endsGroup = groupBytes >= GROUP_BYTES;
        if (endsGroup || gathering.bytes >= ROUND_BYTES) {
            startRound(endsGroup);
        }
    }

    private void startRound(boolean endsGroup) throws IOException, InterruptedException {
        endRound();
        ColumnBuffer[] free = encoding.columns;
        encoding = gathering;
        gathering = new Round(free);
        if (endsGroup) {
            encoding.rowsOfGroup = groupRows;
            groupRows = 0;
            groupBytes = 0;
        }
        Round round = encoding;
        for (PageWriter writer : pageWriters) {
            round.tasks.add(threads.submit(() -> round.encode(writer)));
        }
    }

    private void endRound() throws IOException, InterruptedException {
        Round round = encoding;
        for (Future<?> task : round.tasks) {
            await(task);
        }
        if (round.rowsOfGroup > 0) {
            await(writing);
            writing = threads.submit(() -> {
                file.writeGroup(round.chunks, round.rowsOfGroup);
                return null;
            });
        }
    }

    private static void await(@Nullable Future<?> work) throws IOException, InterruptedException {
        try {
            if (work != null) {
                work.get();
            }
        } catch (ExecutionException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            } else if (e.getCause() instanceof RuntimeException unchecked) {
                throw unchecked;
            }
            throw e.getCause() instanceof IOException fault ? fault : new IOException(e.getCause());
        }
    }

    /** Completes the file. */
    void finish() throws IOException, InterruptedException {
        if (groupRows > 0) {
            startRound(true);
        }
        endRound();
        await(writing);
        file.finish();
    }

    @Override
    public void close() {
        threads.shutdownNow();
        try {
            // After a failure one of them may still be writing, and the target is about to be discarded.
            threads.awaitTermination(5, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private final class Round {
        final ColumnBuffer[] columns;
        final List<Future<?>> tasks = new ArrayList<>();
        final ChunkEncoder.Encoded[] chunks = new ChunkEncoder.Encoded[encoders.length];
        private final AtomicInteger next = new AtomicInteger();
        long bytes;

        /** The rows of the row group that ends with this round; 0 if none does. */
        long rowsOfGroup;

        Round(ColumnBuffer[] columns) {
            this.columns = columns;
        }

        /** Takes columns until none is left. */
        @Nullable
        Void encode(PageWriter writer) throws IOException {
            for (int column = next.getAndIncrement(); column < encoders.length; column = next.getAndIncrement()) {
                encoders[column].add(columns[column], writer);
                columns[column].clear();
                if (rowsOfGroup > 0) {
                    chunks[column] = encoders[column].finish(writer);
                }
            }
            return null;
        }
    }
}
