package dev.cannery.parquet.internal.read;

import dev.cannery.parquet.internal.Compression;
import dev.cannery.parquet.internal.codec.SnappyInput;
import dev.cannery.parquet.internal.codec.Zstandard;
import io.airlift.compress.lz4.Lz4Decompressor;
import java.io.IOException;
import java.io.InputStream;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.channels.SeekableByteChannel;
import java.util.Objects;
import java.util.zip.CRC32;
import java.util.zip.GZIPInputStream;
import org.jspecify.annotations.Nullable;

/**
 * The pages of one column of a row group. They are fetched and unpacked as they are needed, so that a row group, and even
 * a page, may be of any size.
 */
final class PageReader {
    /** How much of a page is unpacked ahead of its decoder. */
    private static final int STEP = 32 << 10;

    /** Up to this size a page is unpacked at once, where a codec is faster at that or ends with a checksum. */
    private static final int SMALL_PAGE = 2 << 20;

    /** The current page's unpacked bytes. */
    final ByteWindow body = new ByteWindow();

    private final ByteWindow chunk = new ByteWindow();
    private final SnappyInput snappy = new SnappyInput(this::packed);
    private @Nullable SeekableByteChannel channel;
    private Compression codec = Compression.NONE;
    private int readAhead;

    /** What {@link #body} reads from, unless it has all of its bytes. */
    private @Nullable InputStream unpacking;

    /** Places in the file. */
    private long fetched;

    private long packedStart;
    private long pageEnd;
    private long chunkEnd;

    /** Fetches through this channel from now on. Threads take turns here, and each has its own. */
    void use(SeekableByteChannel own) {
        channel = own;
    }

    void open(ColumnChunk column, int readAheadBytes) throws IOException {
        if (column.refusal() != null) {
            throw new IOException(column.refusal());
        }
        codec = column.codec();
        long start = column.start();
        long length = column.length();
        if (start < 0 || length <= 0 || length > Objects.requireNonNull(channel).size() - start) {
            throw new IllegalStateException("it lies outside the file");
        }
        readAhead = readAheadBytes;
        close();
        pageEnd = start;
        chunkEnd = start + length;
        fetchFrom(start);
    }

    private void fetchFrom(long position) {
        fetched = position;
        chunk.open(new Fetched(), chunkEnd - position, readAhead);
    }

    private long position() {
        return chunkEnd - chunk.remaining();
    }

    private void seek(long position) {
        long ahead = position - position();
        if (ahead >= 0 && ahead <= chunk.end - chunk.at) {
            chunk.at += (int) ahead;
        } else {
            fetchFrom(position);
        }
    }

    /** Moves on to the next page, of which nothing is unpacked yet. */
    PageHeader next() throws IOException {
        finish();
        seek(pageEnd);
        PageHeader header = header();
        int count = header.compressedSize();
        if (count < 0 || header.size() < 0) {
            throw new IllegalStateException("a page cannot have the size that it states");
        } else if (count > chunk.remaining()) {
            throw new IllegalStateException("a page is cut short");
        }
        pageEnd = position() + count;
        if (header.hasChecksum()) {
            chunk.require(count);
            CRC32 crc = new CRC32();
            crc.update(chunk.bytes, chunk.at, count);
            if ((int) crc.getValue() != header.checksum()) {
                throw new IllegalStateException("a page's checksum does not match");
            }
        }
        return header;
    }

    /** A header does not state its size, and statistics can make it long. */
    private PageHeader header() throws IOException {
        while (true) {
            ByteBuffer bytes = ByteBuffer.wrap(chunk.bytes, chunk.at, chunk.end - chunk.at);
            try {
                PageHeader header = PageHeader.of(ThriftStruct.read(bytes));
                chunk.at = bytes.position();
                return header;
            } catch (BufferUnderflowException e) {
                if (chunk.remaining() == chunk.end - chunk.at) {
                    throw new IllegalStateException("a page is unreadable", e);
                }
                chunk.request(2L * (chunk.end - chunk.at) + 1);
            }
        }
    }

    /** Takes the page's next bytes as they are stored: the levels of a page of the second version. */
    void stored(int count, ByteWindow into) throws IOException {
        if (count < 0 || count > pageEnd - position()) {
            throw new IllegalStateException("a page's levels lie outside it");
        }
        into.load(chunk, count);
    }

    /** Opens {@link #body} on the rest of the page, which must unpack to exactly this size. */
    void unpack(int size, boolean compressed) throws IOException {
        packedStart = position();
        if (size < 0) {
            throw new IllegalStateException("a page's levels lie outside it");
        } else if (size == 0) {
            body.replace(0);
            return;
        }
        switch (compressed ? codec : Compression.NONE) {
            case NONE -> stream(packed(), size, STEP);
            case SNAPPY -> {
                snappy.open(size);
                stream(snappy, size, STEP);
            }
            case GZIP -> stream(new GZIPInputStream(packed(), STEP), size, SMALL_PAGE);
            case ZSTD -> {
                if (size > SMALL_PAGE) {
                    stream(Zstandard.FASTEST.open(packed()), size, STEP);
                } else {
                    unpackWhole(size);
                }
            }
            case LZ4_RAW -> unpackWhole(size);
        }
    }

    private void stream(InputStream in, int size, int step) throws IOException {
        unpacking = in;
        body.open(in, size, step);
        if (size <= step) {
            body.require(size);
            finish();
        }
    }

    private void unpackWhole(int size) throws IOException {
        int count = (int) (pageEnd - packedStart);
        chunk.require(count);
        byte[] page = body.replace(size);
        if (codec == Compression.LZ4_RAW) {
            requireSize(new Lz4Decompressor().decompress(chunk.bytes, chunk.at, count, page, 0, size) == size);
        } else {
            requireSize(Zstandard.FASTEST.decompress(chunk.bytes, chunk.at, count, page, size) == size);
        }
    }

    /** Unpacks on to the page's end, where a codec may have its checksum. */
    void finish() throws IOException {
        InputStream in = unpacking;
        unpacking = null;
        if (in != null) {
            try (in) {
                in.skipNBytes(body.remaining() - (body.end - body.at));
                requireSize(in.read() < 0);
            }
        }
    }

    /** Gives up the current page, whose codec may hold native memory. */
    void close() throws IOException {
        if (unpacking != null) {
            unpacking.close();
            unpacking = null;
        }
    }

    private static void requireSize(boolean right) {
        if (!right) {
            throw new IllegalStateException("a page does not unpack to its stated size");
        }
    }

    private InputStream packed() {
        seek(packedStart);
        return new Packed();
    }

    /** The file's bytes, through whichever channel is in use. */
    private final class Fetched extends BlockInput {
        @Override
        public int read(byte[] into, int from, int count) {
            int read = new RangeInput(Objects.requireNonNull(channel), fetched, count).read(into, from, count);
            fetched += Math.max(read, 0);
            return read;
        }
    }

    /** The rest of the current page, as it is stored. */
    private final class Packed extends BlockInput {
        @Override
        public int read(byte[] into, int from, int count) throws IOException {
            int left = available();
            return left == 0 && count > 0 ? -1 : chunk.read(into, from, Math.min(count, left));
        }

        /** By this, gzip's reader knows whether another member follows. */
        @Override
        public int available() {
            return (int) (pageEnd - position());
        }
    }
}
