package dev.cannery.parquet.internal.write;

import dev.cannery.api.data.Buffer;
import dev.cannery.parquet.internal.LittleEndian;
import java.util.Arrays;

/** Writes small numbers in Parquet's mix of repeated and bit-packed runs: levels, and indices into a dictionary. */
final class RunEncoder {
    /** Numbers are packed in groups of eight. */
    private static final int GROUP = 8;

    /** A repetition that is shorter saves little, and slows whoever reads it. */
    private static final int SHORTEST_REPETITION = 4 * GROUP;

    /** A packed run has this many numbers, as many as a header of one byte can count. Then a repetition is sought. */
    private static final int LONGEST_PACKED = 63 * GROUP;

    private RunEncoder() {}

    /** How many bits hold each number up to this one. */
    static int width(int highest) {
        return Integer.SIZE - Integer.numberOfLeadingZeros(highest);
    }

    /** Takes numbers of two bytes each, of which so many bits are used. */
    static void write(Buffer numbers, int width, Buffer out) {
        int count = numbers.length() / Character.BYTES;
        byte[] bytes = numbers.reserve(GROUP * Character.BYTES);
        Arrays.fill(bytes, numbers.length(), numbers.length() + GROUP * Character.BYTES, (byte) 0);
        for (int at = 0; at < count; ) {
            at = writeRun(bytes, at, count, width, out);
        }
    }

    private static int writeRun(byte[] numbers, int from, int count, int width, Buffer out) {
        int end = endOfRepetition(numbers, from, count);
        if (end == count || end - from >= SHORTEST_REPETITION) {
            writeRepetition(LittleEndian.charAt(numbers, 2 * from), end - from, width, out);
            return end;
        }
        end = from + (Math.min(count - from, LONGEST_PACKED) + GROUP - 1) / GROUP * GROUP;
        LittleEndian.addVarint((((end - from) / GROUP) << 1) | 1, out);
        pack(numbers, from, end, width, out);
        return end;
    }

    static void writeRepetition(int number, int count, int width, Buffer out) {
        LittleEndian.addVarint((long) count << 1, out);
        for (int shift = 0; shift < width; shift += Byte.SIZE) {
            out.append(number >>> shift);
        }
    }

    private static int endOfRepetition(byte[] numbers, int from, int count) {
        long four = fourTimes(numbers, from);
        int end = from;
        int same = 4;
        while (same == 4 && end < count) {
            same = Long.numberOfTrailingZeros(LittleEndian.longAt(numbers, 2 * end) ^ four) / Character.SIZE;
            end += same;
        }
        return Math.min(end, count);
    }

    private static long fourTimes(byte[] numbers, int index) {
        return LittleEndian.charAt(numbers, 2 * index) * 0x0001_0001_0001_0001L;
    }

    /** Each group of eight numbers takes as many bytes as one number takes bits. */
    private static void pack(byte[] numbers, int from, int to, int width, Buffer out) {
        byte[] target = out.reserve((to - from) / GROUP * width + 2 * Long.BYTES);
        int at = out.length();
        int half = 4 * width;
        for (int i = from; i < to; i += GROUP, at += width) {
            long low = packFour(LittleEndian.longAt(numbers, 2 * i), width);
            long high = packFour(LittleEndian.longAt(numbers, 2 * i + 8), width);
            LittleEndian.setLong(target, at, low | (high << (half - 1) << 1));
            LittleEndian.setLong(target, at + 8, high >>> (Long.SIZE - half));
        }
        out.setLength(at);
    }

    private static long packFour(long four, int width) {
        long pairs = (four & 0x0000_FFFF_0000_FFFFL) | ((four & 0xFFFF_0000_FFFF_0000L) >>> (Character.SIZE - width));
        return (pairs & 0xFFFF_FFFFL) | (pairs >>> Integer.SIZE << (2 * width));
    }
}
