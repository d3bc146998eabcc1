package dev.cannery.parquet.internal.write;

import dev.cannery.api.data.Buffer;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;

/** Bytes that wait for the rest of their row group, in small blocks that return to a pool as they are written. */
final class Blocks {
    private static final int SIZE = 16 << 10;

    private final Queue<byte[]> pool;
    private final List<byte[]> blocks = new ArrayList<>();
    private long size;

    Blocks(Queue<byte[]> pool) {
        this.pool = pool;
    }

    long size() {
        return size;
    }

    void append(Buffer bytes) {
        for (int done = 0; done < bytes.length(); ) {
            int used = (int) (size % SIZE);
            if (used == 0) {
                byte[] spare = pool.poll();
                blocks.add(spare == null ? new byte[SIZE] : spare);
            }
            int count = Math.min(SIZE - used, bytes.length() - done);
            System.arraycopy(bytes.array(), done, blocks.get(blocks.size() - 1), used, count);
            done += count;
            size += count;
        }
    }

    void drainTo(OutputStream out) throws IOException {
        long left = size;
        for (byte[] block : blocks) {
            out.write(block, 0, (int) Math.min(left, SIZE));
            left -= SIZE;
            pool.add(block);
        }
        blocks.clear();
    }
}
