package dev.cannery.parquet.internal.codec;

import dev.cannery.api.data.Buffer;
import dev.cannery.parquet.internal.Compression;
import io.airlift.compress.Compressor;
import io.airlift.compress.lz4.Lz4Compressor;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.zip.GZIPOutputStream;

/** Compresses one page after another, on one thread. */
public final class PageCompressor {
    private final Compression codec;
    private final SnappyEncoder snappy = new SnappyEncoder();
    private final Buffer packed = new Buffer(0);

    public PageCompressor(Compression codec) {
        this.codec = codec;
    }

    /** The result holds until the next call. */
    public Buffer compress(Buffer page) throws IOException {
        packed.setLength(0);
        switch (codec) {
            case SNAPPY -> snappy.compress(page, packed);
            case ZSTD -> Zstandard.FASTEST.compress(page, packed);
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
        return packed;
    }

    static void compress(Compressor compressor, Buffer page, Buffer packed) {
        int most = compressor.maxCompressedLength(page.length());
        packed.setLength(compressor.compress(page.array(), 0, page.length(), packed.reserve(most), 0, most));
    }
}
