package dev.cannery.internal.store.pack;

import dev.cannery.api.data.Buffer;

/** The values of the row that is now in some cells, as bytes. */
public interface RowValues {
    void packValues(Buffer out);

    /** Fills the cells, which borrow the bytes, and gives the position after the values. */
    int unpackValues(byte[] bytes, int from);
}
