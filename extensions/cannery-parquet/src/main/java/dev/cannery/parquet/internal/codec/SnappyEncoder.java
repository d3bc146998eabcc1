package dev.cannery.parquet.internal.codec;

import dev.cannery.api.data.Buffer;
import dev.cannery.parquet.internal.LittleEndian;
import java.util.Arrays;

/**
 * Compresses to raw Snappy, on one thread. It is made for columns: it looks for matches of six bytes, where Snappy's own
 * compressor takes four. Digits and numbers are full of chance matches of four, which save a byte each and cost most of
 * the time, on both sides.
 */
final class SnappyEncoder {
    /** Copies stay within a block, so their distances fit in two bytes. */
    private static final int BLOCK = 64 << 10;

    private static final int HASH_BITS = 13;
    private static final int HASHED_BYTES = 6;
    private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

    /** No match is sought this near to a block's end, so that whole words can be read. */
    private static final int MARGIN = 16;

    /** Where in the block each hash was last seen. */
    private final char[] seen = new char[1 << HASH_BITS];

    private byte[] input = {};
    private byte[] output = {};
    private int out;

    /** The input from here on has not been written yet. */
    private int pending;

    /** Appends the compressed form of a buffer. */
    void compress(Buffer page, Buffer packed) {
        int size = page.length();
        input = page.reserve(MARGIN);
        output = packed.reserve(size + size / 6 + 4 * MARGIN);
        LittleEndian.addVarint(size, packed);
        out = packed.length();
        pending = 0;
        for (int start = 0; start < size; start += BLOCK) {
            int end = start + Math.min(BLOCK, size - start);
            Arrays.fill(seen, (char) 0);
            matches(start, end);
            if (pending < end) {
                out = longLiteral(pending, end - pending, out);
                pending = end;
            }
        }
        packed.setLength(out);
    }

    /** Writes a block's matches, with the literals before them. */
    private void matches(int start, int end) {
        byte[] bytes = input;
        char[] table = seen;
        int literal = pending;
        int to = out;
        int at = start + 1;
        while (at < end - MARGIN) {
            long word = LittleEndian.longAt(bytes, at);
            int hash = (int) (((word << (Long.SIZE - HASHED_BYTES * Byte.SIZE)) * GOLDEN_RATIO) >>> -HASH_BITS);
            int earlier = start + table[hash];
            table[hash] = (char) (at - start);
            long difference = word ^ LittleEndian.longAt(bytes, earlier);
            if ((int) difference != 0) {
                at += 1 + ((at - literal) >>> 5); // The longer nothing matches, the less is tried.
                continue;
            }
            int length = difference != 0 ? Long.numberOfTrailingZeros(difference) >>> 3 : extend(earlier, at, end);
            to = copy(at - earlier, length, literal(literal, at - literal, to));
            at += length;
            literal = at;
        }
        pending = literal;
        out = to;
    }

    /** The length of a match whose first eight bytes agree. */
    private int extend(int earlier, int at, int end) {
        int length = Long.BYTES;
        long difference = 0;
        // One branch tests both ends, or the JIT would compile everything again when a match first reaches the block's.
        while (Math.min(Long.numberOfTrailingZeros(difference) - 63, end - at - length) > 0) {
            difference = LittleEndian.longAt(input, at + length) ^ LittleEndian.longAt(input, earlier + length);
            length += Long.numberOfTrailingZeros(difference) >>> 3;
        }
        return Math.min(length, end - at);
    }

    /** Writes a literal, or nothing if it is empty, and gives its end. */
    private int literal(int from, int length, int to) {
        if (length > MARGIN) {
            return longLiteral(from, length, to);
        }
        output[to] = (byte) ((length - 1) << 2);
        LittleEndian.setLong(output, to + 1, LittleEndian.longAt(input, from));
        LittleEndian.setLong(output, to + 9, LittleEndian.longAt(input, from + 8));
        return to + length + (-length >>> 31);
    }

    private int longLiteral(int from, int length, int to) {
        boolean inTag = length <= 60;
        LittleEndian.setInt(output, to, inTag ? (length - 1) << 2 : (61 << 2) | ((length - 1) << 8));
        int body = to + (inTag ? 1 : 3);
        System.arraycopy(input, from, output, body, length);
        return body + length;
    }

    /** Writes a match, and gives its end. */
    private int copy(int distance, int length, int start) {
        int to = start;
        int left = length;
        while (left > 64) {
            LittleEndian.setInt(
                    output, to, 2 | (59 << 2) | (distance << 8)); // Of 60 bytes, which leaves at least four.
            to += 3;
            left -= 60;
        }
        int near = ((left - 12) & (distance - 2048)) >> 31;
        int twoBytes = 1 | ((left - 4) << 2) | (distance >>> 8 << 5);
        int threeBytes = 2 | ((left - 1) << 2);
        LittleEndian.setInt(output, to, (near & twoBytes) | (~near & threeBytes) | (distance << 8));
        return to + 3 + near;
    }
}
