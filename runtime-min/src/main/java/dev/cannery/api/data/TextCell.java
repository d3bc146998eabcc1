package dev.cannery.api.data;

import org.jspecify.annotations.Nullable;

/** Holds a {@code string}, {@code varchar} or {@code char}, as UTF-8. */
public final class TextCell extends SliceCell {
    private final int limit;

    TextCell(Type type) {
        super(type);
        limit = type.length() == 0 ? Integer.MAX_VALUE : type.length();
    }

    /** The text as a new {@code String}. */
    public String get() {
        return decode();
    }

    /** Sets the text, or null. */
    public void set(@Nullable String text) {
        setValue(text);
    }

    /** The index of the first byte that is not well-formed UTF-8, or -1. Check foreign bytes before you {@link #view} them. */
    public static int indexOfMalformed(byte[] bytes, int from, int to) {
        return Utf8.firstFault(bytes, from, to);
    }

    /** The text's length in code points. */
    public int codePoints() {
        int count = 0;
        for (int i = offset; i < offset + length; i++) {
            count += (array[i] & 0xC0) == 0x80 ? 0 : 1;
        }
        return count;
    }

    @Override
    void check() {
        if (length > limit && codePoints() > limit) {
            throw new BadRowException("expected " + type.nullable() + ", of at most " + limit + " characters", get());
        }
    }

    @Override
    Object box() {
        return get();
    }

    @Override
    void unbox(Object value) {
        encode(expect(String.class, value));
    }
}
