package dev.cannery.internal.file;

import dev.cannery.api.file.Store;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.NonWritableChannelException;
import java.nio.channels.SeekableByteChannel;
import java.util.ArrayDeque;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;

/**
 * Reads a remote file by ranges, several at once. It looks as far ahead as the reader has come since its last jump, so
 * a footer costs one short request, and a scan soon has a full window in flight.
 */
final class ReadAhead implements SeekableByteChannel {
    static final int SHORTEST_RANGE = 64 << 10;
    static final int LONGEST_RANGE = 4 << 20;
    static final long WINDOW = Math.min(8L * LONGEST_RANGE, Runtime.getRuntime().maxMemory() / 16);

    private final Store.Ranges ranges;
    private final long size;
    private final ExecutorService transfers;
    private final int shortest;

    /** Adjoining ranges, of which the last ends at {@link #requested}. */
    private final ArrayDeque<Range> window = new ArrayDeque<>();

    private byte[] spare = {};
    private long position;
    private long lastJump;
    private long requested;
    private boolean open = true;

    private record Range(long start, long end, Future<byte[]> bytes) {}

    ReadAhead(Store.Ranges ranges, long size, ExecutorService transfers, int shortest) {
        this.ranges = ranges;
        this.size = size;
        this.transfers = transfers;
        this.shortest = shortest;
    }

    @Override
    public synchronized int read(ByteBuffer into) throws IOException {
        if (!open) {
            throw new ClosedChannelException();
        } else if (position >= size) {
            return -1;
        }
        if (position > requested || position < (window.isEmpty() ? requested : window.getFirst().start)) {
            dropBefore(Long.MAX_VALUE);
            requested = position;
            lastJump = position;
        }
        dropBefore(position);
        long start = position;
        long streak = start - lastJump;
        while (into.hasRemaining() && position < size) {
            request(Math.min(WINDOW, Math.max(into.remaining(), streak)));
            Range range = window.getFirst();
            byte[] bytes = await(range.bytes);
            int count = (int) Math.min(into.remaining(), range.end - position);
            into.put(bytes, (int) (position - range.start), count);
            position += count;
            if (position == range.end) {
                window.removeFirst();
                spare = bytes;
            }
        }
        return (int) (position - start);
    }

    private static byte[] await(Future<byte[]> range) throws IOException {
        try {
            return range.get();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("the run was stopped");
        } catch (ExecutionException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            } else if (e.getCause() instanceof FileNotFoundException) {
                throw Faults.changed();
            }
            throw e.getCause() instanceof IOException fault ? fault : new IOException(e.getCause());
        }
    }

    /** Sees that this many bytes from the position on are on their way. */
    private void request(long ahead) {
        while (requested < Math.min(size, position + ahead)) {
            long start = requested;
            int count = (int) Math.min(size - start, Math.min(LONGEST_RANGE, Math.max(shortest, ahead)));
            byte[] bytes = spare.length >= count ? spare : new byte[count];
            spare = new byte[0];
            requested += count;
            window.addLast(new Range(start, requested, transfers.submit(() -> {
                ranges.read(start, bytes, count);
                return bytes;
            })));
        }
    }

    private void dropBefore(long limit) {
        while (!window.isEmpty() && window.getFirst().end <= limit) {
            window.removeFirst().bytes.cancel(false);
        }
    }

    @Override
    public synchronized long position() {
        return position;
    }

    @Override
    public synchronized SeekableByteChannel position(long next) {
        if (next < 0) {
            throw new IllegalArgumentException("the position " + next + " is negative");
        }
        position = next;
        return this;
    }

    @Override
    public long size() {
        return size;
    }

    @Override
    public int write(ByteBuffer from) {
        throw new NonWritableChannelException();
    }

    @Override
    public SeekableByteChannel truncate(long length) {
        throw new NonWritableChannelException();
    }

    @Override
    public synchronized boolean isOpen() {
        return open;
    }

    @Override
    public synchronized void close() throws IOException {
        open = false;
        dropBefore(Long.MAX_VALUE);
        spare = new byte[0];
        ranges.close();
    }
}
