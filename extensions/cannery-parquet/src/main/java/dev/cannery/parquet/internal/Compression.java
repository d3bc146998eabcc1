package dev.cannery.parquet.internal;

import dev.cannery.api.data.Buffer;
import io.airlift.compress.Compressor;
import io.airlift.compress.lz4.Lz4Compressor;
import io.airlift.compress.lz4.Lz4Decompressor;
import io.airlift.compress.snappy.SnappyCompressor;
import io.airlift.compress.snappy.SnappyDecompressor;
import io.airlift.compress.zstd.ZstdCompressor;
import io.airlift.compress.zstd.ZstdDecompressor;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.apache.parquet.format.CompressionCodec;

/** How pages are compressed. All of it is Java, so the jar unpacks no native library. */
public enum Compression {
    SNAPPY,
    ZSTD,
    GZIP,
    LZ4_RAW,
    NONE;

    public static Compression of(CompressionCodec stored) throws IOException {
        for (Compression codec : values()) {
            if (codec.stored() == stored) {
                return codec;
            }
        }
        throw new IOException(
                "it is compressed with " + stored + ", and only snappy, zstd, gzip and lz4_raw can be read");
    }

    public CompressionCodec stored() {
        return this == NONE ? CompressionCodec.UNCOMPRESSED : CompressionCodec.valueOf(name());
    }

    /** Replaces what {@code packed} holds by the compressed page. */
    public void compress(Buffer page, Buffer packed) throws IOException {
        packed.setLength(0);
        switch (this) {
            case SNAPPY -> compress(new SnappyCompressor(), page, packed);
            case ZSTD -> compress(new ZstdCompressor(), page, packed);
            case LZ4_RAW -> compress(new Lz4Compressor(), page, packed);
            case NONE -> packed.append(page.array(), 0, page.length());
            case GZIP -> {
                ByteArrayOutputStream bytes = new ByteArrayOutputStream();
                try (OutputStream out = new GZIPOutputStream(bytes, 16 << 10)) {
                    out.write(page.array(), 0, page.length());
                }
                packed.append(bytes.toByteArray());
            }
        }
    }

    private static void compress(Compressor compressor, Buffer page, Buffer packed) {
        int most = compressor.maxCompressedLength(page.length());
        packed.setLength(compressor.compress(page.array(), 0, page.length(), packed.reserve(most), 0, most));
    }

    /** Appends what a range of an array unpacks to, which must be exactly {@code size} bytes. */
    public void decompress(byte[] packed, int from, int count, Buffer out, int size) throws IOException {
        if (size == 0) {
            return;
        }
        byte[] page = out.reserve(size);
        int at = out.length();
        int unpacked =
                switch (this) {
                    case SNAPPY -> new SnappyDecompressor().decompress(packed, from, count, page, at, size);
                    case ZSTD -> new ZstdDecompressor().decompress(packed, from, count, page, at, size);
                    case LZ4_RAW -> new Lz4Decompressor().decompress(packed, from, count, page, at, size);
                    case GZIP ->
                        drain(
                                new GZIPInputStream(new ByteArrayInputStream(packed, from, count), 16 << 10),
                                page,
                                at,
                                size);
                    case NONE -> drain(new ByteArrayInputStream(packed, from, count), page, at, size);
                };
        if (unpacked != size) {
            throw new IllegalStateException("a page does not unpack to its stated size");
        }
        out.setLength(at + size);
    }

    /** Reads on to the end, where gzip has its checksum. */
    private static int drain(InputStream in, byte[] page, int at, int size) throws IOException {
        try (in) {
            int unpacked = in.readNBytes(page, at, size);
            return in.read() < 0 ? unpacked : -1;
        }
    }
}
