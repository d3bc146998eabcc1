package dev.cannery.internal.file;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.util.concurrent.ExecutorService;

/** One version of a file in a {@link RemoteStore}, which is fetched in ranges. */
public abstract class RemoteFile implements StoredFile {
    private final String path;
    private final long size;
    private final ExecutorService transfers;

    /** A way to the file's bytes, for several threads at once. */
    public interface Ranges extends Closeable {
        /** Fills the start of an array, or fails: also if the file is no longer the version that was found. */
        void read(long position, byte[] into, int count) throws IOException;

        @Override
        default void close() throws IOException {}
    }

    protected RemoteFile(String path, long size, ExecutorService transfers) {
        this.path = path;
        this.size = size;
        this.transfers = transfers;
    }

    protected abstract Ranges ranges() throws IOException;

    @Override
    public final String path() {
        return path;
    }

    @Override
    public final long size() {
        return size;
    }

    @Override
    public final InputStream open() throws IOException {
        return Channels.newInputStream(new ReadAhead(ranges(), size, transfers, ReadAhead.LONGEST_RANGE));
    }

    @Override
    public final SeekableByteChannel openSeekable() throws IOException {
        return new ReadAhead(ranges(), size, transfers, ReadAhead.SHORTEST_RANGE);
    }
}
