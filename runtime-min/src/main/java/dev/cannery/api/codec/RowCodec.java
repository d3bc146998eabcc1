package dev.cannery.api.codec;

import dev.cannery.api.data.Buffer;

/** Turns the row that is in some cells, with its envelope, into bytes and back. It is for one thread. */
public interface RowCodec {
    /** Appends the row now in the cells. */
    void pack(Buffer out);

    /**
     * Puts a packed row of the same column types into the cells, which borrow its bytes.
     *
     * @return the index after the row
     */
    int unpack(byte[] bytes, int from);
}
