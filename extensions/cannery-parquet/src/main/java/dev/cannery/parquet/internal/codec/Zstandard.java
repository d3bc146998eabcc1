package dev.cannery.parquet.internal.codec;

import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import com.github.luben.zstd.util.Native;
import dev.cannery.api.data.Buffer;
import io.airlift.compress.zstd.ZstdCompressor;
import io.airlift.compress.zstd.ZstdDecompressor;
import io.airlift.compress.zstd.ZstdInputStream;
import java.io.IOException;
import java.io.InputStream;

/** The codec {@code zstd}. Its own library is several times as fast as the one in Java, but cannot be loaded everywhere. */
public enum Zstandard {
    NATIVE {
        /** On columns, higher levels take much longer and save little. */
        private static final int LEVEL = 1;

        @Override
        void compress(Buffer page, Buffer packed) {
            int most = Math.toIntExact(Zstd.compressBound(page.length()));
            packed.setLength(
                    (int) Zstd.compressByteArray(packed.reserve(most), 0, most, page.array(), 0, page.length(), LEVEL));
        }

        @Override
        public int decompress(byte[] packed, int from, int count, byte[] page, int size) {
            return (int) Zstd.decompressByteArray(page, 0, size, packed, from, count);
        }

        @Override
        public InputStream open(InputStream packed) throws IOException {
            return new ZstdInputStreamNoFinalizer(packed);
        }
    },

    JAVA {
        @Override
        void compress(Buffer page, Buffer packed) {
            PageCompressor.compress(new ZstdCompressor(), page, packed);
        }

        @Override
        public int decompress(byte[] packed, int from, int count, byte[] page, int size) {
            return new ZstdDecompressor().decompress(packed, from, count, page, 0, size);
        }

        @Override
        public InputStream open(InputStream packed) {
            return new ZstdInputStream(packed);
        }
    };

    public static final Zstandard FASTEST = fastest();

    private static Zstandard fastest() {
        try {
            Native.load();
            return NATIVE;
        } catch (LinkageError e) {
            return JAVA; // The platform is a rare one, or programs may not be run from the temporary folder.
        }
    }

    /** Fills an empty buffer. */
    abstract void compress(Buffer page, Buffer packed);

    /** Unpacks to the start of an array, up to this size, and gives the size that it came to. */
    public abstract int decompress(byte[] packed, int from, int count, byte[] page, int size);

    /** The stream must be closed. */
    public abstract InputStream open(InputStream packed) throws IOException;
}
