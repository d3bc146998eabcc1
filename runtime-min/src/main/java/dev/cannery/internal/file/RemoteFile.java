package dev.cannery.internal.file;

import dev.cannery.api.file.Store;
import dev.cannery.api.file.StoredFile;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.util.concurrent.ExecutorService;

/** One version of a file in a {@link Store}, which is fetched in ranges. */
record RemoteFile(Store store, Store.Status status, ExecutorService transfers) implements StoredFile {
    @Override
    public String path() {
        return status.path();
    }

    @Override
    public long size() {
        return status.size();
    }

    @Override
    public String version() {
        return status.version();
    }

    @Override
    public InputStream open() throws IOException {
        return Channels.newInputStream(open(ReadAhead.LONGEST_RANGE));
    }

    @Override
    public SeekableByteChannel openSeekable() throws IOException {
        return open(ReadAhead.SHORTEST_RANGE);
    }

    private SeekableByteChannel open(int shortestRange) throws IOException {
        try {
            return new ReadAhead(store.open(status), size(), transfers, shortestRange);
        } catch (FileNotFoundException e) {
            throw Faults.changed();
        }
    }
}
