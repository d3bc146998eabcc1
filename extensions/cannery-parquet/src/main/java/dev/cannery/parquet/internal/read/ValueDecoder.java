package dev.cannery.parquet.internal.read;

import java.io.IOException;

/**
 * Decodes the values of a page in one encoding. There is a class for each, because the virtual call keeps the JIT from
 * inlining all their loops into one method, which takes it longer than a large file takes to decode.
 */
abstract class ValueDecoder {
    final ByteWindow page;

    ValueDecoder(ByteWindow page) {
        this.page = page;
    }

    /** Fills a range of a vector with the next values. */
    final void read(ColumnVector into, int from, int to) throws IOException {
        for (int at = from; at < to; ) {
            page.request(bytesFor(to - at));
            at = decode(into, at, to);
        }
    }

    /** How many of the page's bytes the window should have for the next call of {@link #decode}. */
    abstract long bytesFor(int count);

    /** Decodes from the window, without fetching, and gives the index after the last value that it could fill. */
    abstract int decode(ColumnVector into, int from, int to);

    static IllegalStateException tooFew() {
        return new IllegalStateException("a page has too few values");
    }
}
