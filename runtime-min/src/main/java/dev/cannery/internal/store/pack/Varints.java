package dev.cannery.internal.store.pack;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cannery.api.data.Buffer;

/** Reads numbers of seven bits a byte from a position that moves on, and writes them. */
public final class Varints {
    private static final int MAX_BYTES = 10;

    byte[] array = {};
    int position;

    public static void write(Buffer out, long value) {
        byte[] bytes = out.reserve(MAX_BYTES);
        int at = out.length();
        long rest = value;
        while ((rest & ~0x7FL) != 0) {
            bytes[at++] = (byte) (rest | 0x80);
            rest >>>= 7;
        }
        bytes[at] = (byte) rest;
        out.setLength(at + 1);
    }

    /** Writes a number that is short when it is near zero on either side. */
    static void writeSigned(Buffer out, long value) {
        write(out, (value << 1) ^ (value >> 63));
    }

    static void writeBytes(Buffer out, byte[] bytes, int from, int count) {
        write(out, count);
        out.append(bytes, from, count);
    }

    public static void writeText(Buffer out, String text) {
        byte[] bytes = text.getBytes(UTF_8);
        writeBytes(out, bytes, 0, bytes.length);
    }

    public void moveTo(byte[] bytes, int at) {
        if (array != bytes) { // Skipping the store skips the collector's write barrier.
            array = bytes;
        }
        position = at;
    }

    public int position() {
        return position;
    }

    public long read() {
        byte[] bytes = array;
        int at = position;
        long value = 0;
        for (int shift = 0; ; shift += 7) {
            byte next = bytes[at++];
            value |= (long) (next & 0x7F) << shift;
            if (next >= 0) {
                position = at;
                return value;
            }
        }
    }

    long readSigned() {
        long folded = read();
        return (folded >>> 1) ^ -(folded & 1);
    }

    /** Steps over some bytes, and returns where they start. */
    int skip(int count) {
        position += count;
        return position - count;
    }

    public String readText() {
        int length = (int) read();
        return new String(array, skip(length), length, UTF_8);
    }
}
