package dev.cannery.internal.store.pack;

import dev.cannery.api.data.Buffer;
import dev.cannery.api.data.Cell;
import dev.cannery.api.data.Type;

/** Packs single values of one type that are not null, as a {@link RowPacker} does those of a row. For one thread. */
public final class ValuePacker {
    private final Codec codec;
    private final Varints in = new Varints();

    public ValuePacker(Type type) {
        codec = Codec.of(type);
    }

    public void pack(Cell cell, Buffer out) {
        codec.write(cell, out);
    }

    /** Puts a packed value into a cell, which borrows its bytes, and gives the position after it. */
    public int unpack(byte[] bytes, int from, Cell into) {
        in.moveTo(bytes, from);
        codec.read(into, in);
        return in.position;
    }
}
