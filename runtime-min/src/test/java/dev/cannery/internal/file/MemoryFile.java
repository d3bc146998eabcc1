package dev.cannery.internal.file;

import dev.cannery.api.file.StoredFile;
import java.io.ByteArrayInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.SeekableByteChannel;

/** A file named {@code in} that gives its bytes a few at a time, as a slow pipe would. */
public final class MemoryFile implements StoredFile {
    private final byte[] content;

    public MemoryFile(byte[] content) {
        this.content = content;
    }

    @Override
    public String path() {
        return "in";
    }

    @Override
    public long size() {
        return content.length;
    }

    @Override
    public InputStream open() {
        return new FilterInputStream(new ByteArrayInputStream(content)) {
            @Override
            public int read(byte[] bytes, int from, int count) throws IOException {
                return in.read(bytes, from, Math.min(count, 61));
            }

            @Override
            public int available() {
                return 0;
            }
        };
    }

    @Override
    public SeekableByteChannel openSeekable() {
        throw new UnsupportedOperationException();
    }
}
