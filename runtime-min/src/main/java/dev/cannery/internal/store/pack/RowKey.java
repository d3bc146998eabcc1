package dev.cannery.internal.store.pack;

import dev.cannery.api.data.Buffer;

/** The key of the row that is now in some cells, in the form that {@link KeyPacker} describes. */
public interface RowKey {
    void pack(Buffer out);

    boolean hasNull();
}
