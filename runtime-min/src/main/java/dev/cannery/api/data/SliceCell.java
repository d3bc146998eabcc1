package dev.cannery.api.data;

import static java.nio.charset.StandardCharsets.UTF_8;

/** A cell whose value is a run of bytes: borrowed from a reader's buffer, or in a buffer of its own. */
public abstract sealed class SliceCell extends Cell permits BytesCell, JsonCell, TextCell {
    private static final byte[] EMPTY = {};

    private byte[] own = EMPTY;
    byte[] array = EMPTY;
    int offset;
    int length;

    SliceCell(Type type) {
        super(type);
    }

    /** The array that holds the value. It is not yours to change or to keep. */
    public final byte[] array() {
        return array;
    }

    public final int offset() {
        return offset;
    }

    /** The value's length in bytes. */
    public final int length() {
        return length;
    }

    /**
     * Borrows bytes, which must not change while the row is in use. The caller answers for their form: well-formed
     * UTF-8 for text, and JSON without white space between its tokens for {@code json}.
     */
    public final void view(byte[] bytes, int from, int count) {
        point(bytes, from, count);
        check();
        present = true;
    }

    /** As {@link #view}, but no bytes mean null. It has no branch for that, which a reader could not predict. */
    public final void viewOrNull(byte[] bytes, int from, int count) {
        point(bytes, from, count);
        check();
        present = count != 0;
        if (!type.isNullable() && count == 0) {
            setNull();
        }
    }

    /** As {@link #view}, but takes a copy. */
    public final void set(byte[] bytes, int from, int count) {
        byte[] buffer = buffer(count);
        System.arraycopy(bytes, from, buffer, 0, count);
        view(buffer, 0, count);
    }

    /** The cell's own buffer, with at least this much room, for building a value in place and then {@link #view}. */
    public final byte[] buffer(int capacity) {
        if (own.length < capacity) {
            // Writers copy text by words, if the array goes on after it.
            own = new byte[Math.max(capacity + 2 * Long.BYTES, own.length * 2)];
        }
        return own;
    }

    private void point(byte[] bytes, int from, int count) {
        if (array != bytes) { // Skipping the store skips the collector's write barrier.
            array = bytes;
        }
        offset = from;
        length = count;
    }

    /** Refuses the bytes just taken if the type cannot hold them. */
    void check() {}

    final String decode() {
        return new String(array, offset, length, UTF_8);
    }

    /** ASCII goes straight into the cell's own buffer, and allocates nothing. */
    final void encode(String text) {
        int count = text.length();
        byte[] buffer = buffer(count);
        int all = 0;
        for (int i = 0; i < count; i++) {
            char c = text.charAt(i);
            buffer[i] = (byte) c;
            all |= c;
        }
        if (all < 0x80) {
            view(buffer, 0, count);
        } else {
            encodeAny(text);
        }
    }

    private void encodeAny(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (Character.isSurrogate(text.charAt(i)) && Character.isBmpCodePoint(text.codePointAt(i++))) {
                throw new BadRowException("expected text, but half of a surrogate pair cannot be written", text);
            }
        }
        byte[] bytes = text.getBytes(UTF_8);
        view(bytes, 0, bytes.length);
    }

    @Override
    final void copy(Cell other) {
        SliceCell slice = (SliceCell) other;
        set(slice.array, slice.offset, slice.length);
    }

    @Override
    final void borrow(Cell other) {
        SliceCell slice = (SliceCell) other;
        point(slice.array, slice.offset, slice.length);
    }
}
