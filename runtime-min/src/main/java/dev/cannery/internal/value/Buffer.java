package dev.cannery.internal.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;

/** A growing run of bytes that writers append to. */
public final class Buffer {
    private byte[] bytes;
    private int length;

    public Buffer(int capacity) {
        bytes = new byte[capacity];
    }

    public byte[] array() {
        return bytes;
    }

    public int length() {
        return length;
    }

    /** Cuts the buffer back, or extends it over bytes written straight into the array after {@link #reserve}. */
    public void setLength(int newLength) {
        length = newLength;
    }

    /** Gives a copy of the bytes, and empties the buffer. */
    public byte[] take() {
        byte[] taken = Arrays.copyOf(bytes, length);
        length = 0;
        return taken;
    }

    /** Makes room for this many more bytes, and returns the array, which may be a new one. */
    public byte[] reserve(int count) {
        if (bytes.length - length < count) {
            grow(count);
        }
        return bytes;
    }

    private void grow(int count) {
        long doubled = Math.min(bytes.length * 2L, Integer.MAX_VALUE - 8);
        bytes = Arrays.copyOf(bytes, Math.max(Math.addExact(length, count), (int) doubled));
    }

    public void append(int oneByte) {
        reserve(1)[length++] = (byte) oneByte;
    }

    public void append(byte[] source, int from, int count) {
        System.arraycopy(source, from, reserve(count), length, count);
        length += count;
    }

    public void append(byte[] source) {
        append(source, 0, source.length);
    }

    public void append(String text) {
        append(text.getBytes(UTF_8));
    }

    /** The bytes, read as UTF-8. */
    @Override
    public String toString() {
        return new String(bytes, 0, length, UTF_8);
    }
}
