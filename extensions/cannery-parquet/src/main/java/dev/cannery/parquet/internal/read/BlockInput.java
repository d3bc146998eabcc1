package dev.cannery.parquet.internal.read;

import java.io.IOException;
import java.io.InputStream;

/** A stream that is seldom asked for one byte. */
abstract class BlockInput extends InputStream {
    @Override
    public final int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
    }

    @Override
    public abstract int read(byte[] into, int from, int count) throws IOException;
}
