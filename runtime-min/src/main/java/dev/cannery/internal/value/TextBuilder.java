package dev.cannery.internal.value;

import dev.cannery.api.data.Buffer;
import dev.cannery.api.data.SliceCell;

/** Builds the text of one cell after another in the same buffer. A result holds until the next is begun. */
public final class TextBuilder {
    private final Buffer buffer = new Buffer(64);

    /** Begins a new text. */
    public TextBuilder begin() {
        buffer.setLength(0);
        return this;
    }

    /** The text so far, for those who write to a buffer. */
    public Buffer buffer() {
        return buffer;
    }

    public TextBuilder append(SliceCell text) {
        buffer.append(text.array(), text.offset(), text.length());
        return this;
    }

    public TextBuilder append(byte[] bytes, int from, int to) {
        buffer.append(bytes, from, to - from);
        return this;
    }

    public TextBuilder appendCodePoint(int point) {
        buffer.setLength(Unicode.encode(point, buffer.reserve(Unicode.MAX_WIDTH), buffer.length()));
        return this;
    }

    /** Lends the text to a cell. */
    public void finish(SliceCell result) {
        result.view(buffer.array(), 0, buffer.length());
    }
}
