package dev.cannery.parquet.internal.read;

import dev.cannery.internal.file.Gunzip;
import dev.cannery.internal.file.StoredFile;
import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.zip.GZIPInputStream;

/** Temporary copies of what cannot be read from its end: standard input, pipes, and files gzipped as a whole. */
public final class Spool implements Closeable {
    private final Queue<Path> copies = new ConcurrentLinkedQueue<>();

    /** Opens a file's bytes, as often as is needed. */
    interface Opener {
        SeekableByteChannel open() throws IOException;
    }

    static boolean isGzipped(StoredFile file) {
        return file.path().toLowerCase(Locale.ROOT).endsWith(".gz");
    }

    Opener seekable(StoredFile file) throws IOException {
        if (file.size() >= 0 && !isGzipped(file)) {
            return file::openSeekable;
        }
        Path copy = Files.createTempFile("cannery-", ".parquet");
        copies.add(copy);
        try (InputStream in = new BufferedInputStream(file.open());
                OutputStream out = Files.newOutputStream(copy)) {
            in.mark(1);
            boolean packed = in.read() == (GZIPInputStream.GZIP_MAGIC & 0xFF);
            in.reset();
            try (InputStream plain = packed ? new Gunzip(in) : in) {
                plain.transferTo(out);
            }
        }
        return () -> Files.newByteChannel(copy);
    }

    @Override
    public void close() throws IOException {
        for (Path copy = copies.poll(); copy != null; copy = copies.poll()) {
            Files.deleteIfExists(copy);
        }
    }
}
