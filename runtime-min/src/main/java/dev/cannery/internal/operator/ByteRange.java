package dev.cannery.internal.operator;

import dev.cannery.api.data.Buffer;

/** A reusable view of some bytes of an array. */
public final class ByteRange {
    byte[] array = {};
    int from;
    int to;

    void set(byte[] bytes, int newFrom, int newTo) {
        if (array != bytes) { // Skipping the store skips the collector's write barrier.
            array = bytes;
        }
        from = newFrom;
        to = newTo;
    }

    void clear() {
        to = from;
    }

    int length() {
        return to - from;
    }

    public void appendTo(Buffer out) {
        out.append(array, from, to - from);
    }
}
