package dev.cannery.parquet.internal.write;

import dev.cannery.parquet.internal.Compression;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import org.apache.parquet.bytes.BytesUtils;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.ColumnOrder;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.TypeDefinedOrder;
import org.apache.parquet.format.Util;

/** Gathers batches of rows into row groups, and writes those and in the end the footer, without ever going back. */
final class FileEncoder {
    private static final byte[] MAGIC = {'P', 'A', 'R', '1'};

    /** The sizes, before encoding, past which a page and a row group take no further batch. */
    private static final int PAGE_BYTES = 192 << 10;

    private static final int GROUP_BYTES = 32 << 20;

    private final FileLayout layout;
    private final Compression codec;
    private final OutputStream out;
    private final ExecutorService workers;
    private final List<RowGroup> groups = new ArrayList<>();

    /** The pages of each column of the row group that is being gathered. */
    private final List<List<ColumnBuffer>> pages = new ArrayList<>();

    /** Each column's pages of the last row group, to be filled again: fresh ones would keep the collector busy. */
    private final List<Deque<ColumnBuffer>> spare = new ArrayList<>();

    private long groupRows;
    private long groupBytes;
    private long rows;
    private long position;

    FileEncoder(FileLayout layout, Compression codec, OutputStream out, ExecutorService workers) {
        this.layout = layout;
        this.codec = codec;
        this.out = out;
        this.workers = workers;
        for (int i = 0; i < layout.columns.size(); i++) {
            pages.add(new ArrayList<>());
            spare.add(new ArrayDeque<>());
        }
    }

    /** Takes a batch of rows out of its buffers. */
    void add(ColumnBuffer[] batch, int count) throws IOException, InterruptedException {
        for (int i = 0; i < batch.length; i++) {
            List<ColumnBuffer> column = pages.get(i);
            if (column.isEmpty() || column.get(column.size() - 1).size() >= PAGE_BYTES) {
                ColumnBuffer page = spare.get(i).isEmpty()
                        ? new ColumnBuffer(layout.columns.get(i))
                        : spare.get(i).remove();
                page.clear();
                column.add(page);
            }
            groupBytes += batch[i].size();
            batch[i].drainTo(column.get(column.size() - 1));
        }
        groupRows += count;
        if (groupBytes >= GROUP_BYTES) {
            writeGroup();
        }
    }

    private void writeGroup() throws IOException, InterruptedException {
        Deque<Future<ChunkEncoder.Encoded>> encoding = new ArrayDeque<>();
        for (int i = 0; i < pages.size(); i++) {
            ChunkEncoder encoder = new ChunkEncoder(layout.columns.get(i), codec);
            List<ColumnBuffer> column = pages.set(i, new ArrayList<>());
            spare.set(i, new ArrayDeque<>(column));
            encoding.add(workers.submit(() -> encoder.encode(column)));
        }
        begin();
        long start = position;
        long uncompressed = 0;
        List<ColumnChunk> chunks = new ArrayList<>();
        while (!encoding.isEmpty()) {
            ChunkEncoder.Encoded encoded = await(encoding.remove());
            ColumnMetaData metadata = encoded.metadata();
            metadata.setData_page_offset(position + metadata.getData_page_offset());
            if (metadata.isSetDictionary_page_offset()) {
                metadata.setDictionary_page_offset(position);
            }
            chunks.add(new ColumnChunk(0).setMeta_data(metadata));
            uncompressed += metadata.getTotal_uncompressed_size();
            for (byte[] piece : encoded.pieces()) {
                out.write(piece);
            }
            position += metadata.getTotal_compressed_size();
        }
        groups.add(new RowGroup(chunks, uncompressed, groupRows)
                .setFile_offset(start)
                .setTotal_compressed_size(position - start));
        rows += groupRows;
        groupRows = 0;
        groupBytes = 0;
    }

    private static <T> T await(Future<T> work) throws IOException, InterruptedException {
        try {
            return work.get();
        } catch (ExecutionException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw new IOException(e.getCause());
        }
    }

    /** The first bytes wait for the first row group, since standard output cannot be taken back. */
    private void begin() throws IOException {
        if (position == 0) {
            out.write(MAGIC);
            position = MAGIC.length;
        }
    }

    /** Completes the file, and closes its stream. */
    void finish() throws IOException, InterruptedException {
        if (groupRows > 0) {
            writeGroup();
        }
        begin();
        FileMetaData metadata = new FileMetaData(1, layout.elements, rows, groups)
                .setCreated_by("Cannery")
                .setColumn_orders(Collections.nCopies(pages.size(), ColumnOrder.TYPE_ORDER(new TypeDefinedOrder())));
        ByteArrayOutputStream footer = new ByteArrayOutputStream();
        Util.writeFileMetaData(metadata, footer);
        footer.write(BytesUtils.intToBytes(footer.size()));
        footer.write(MAGIC);
        footer.writeTo(out);
    }
}
