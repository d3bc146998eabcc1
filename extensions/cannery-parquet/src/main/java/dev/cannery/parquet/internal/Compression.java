package dev.cannery.parquet.internal;

import java.io.IOException;
import org.apache.parquet.format.CompressionCodec;

/** How pages are compressed. */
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
}
