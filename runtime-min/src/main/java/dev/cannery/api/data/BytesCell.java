package dev.cannery.api.data;

import java.util.Arrays;

/** Holds {@code bytes}. */
public final class BytesCell extends SliceCell {
    BytesCell(Type type) {
        super(type);
    }

    /** A copy of the bytes. */
    public byte[] get() {
        return Arrays.copyOfRange(array, offset, offset + length);
    }

    /** Takes a copy of the bytes. */
    public void set(byte[] bytes) {
        set(bytes, 0, bytes.length);
    }

    @Override
    Object box() {
        return get();
    }

    @Override
    void unbox(Object value) {
        set(expect(byte[].class, value));
    }
}
