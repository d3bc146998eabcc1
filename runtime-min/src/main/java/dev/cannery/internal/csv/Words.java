package dev.cannery.internal.csv;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Searches a chunk's bytes eight at a time. It reads into the chunk's padding. */
final class Words {
    static final long ONES = 0x0101010101010101L;
    static final long LOW_BITS = 0x7F * ONES;
    static final long HIGH_BITS = 0x80 * ONES;

    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private Words() {}

    /** Eight bytes, the first of them lowest. */
    static long at(byte[] bytes, int index) {
        return (long) LONGS.get(bytes, index);
    }

    static long repeat(int octet) {
        return (octet & 0xFF) * ONES;
    }

    /** The high bit of each byte that is zero. */
    private static long zeros(long word) {
        return ~((word & LOW_BITS) + LOW_BITS | word) & HIGH_BITS;
    }

    /** The first index of a byte, or {@code to}. */
    static int find(byte[] bytes, int from, int to, byte wanted) {
        long pattern = repeat(wanted);
        for (int i = from; i < to; i += Long.BYTES) {
            long word = at(bytes, i) ^ pattern;
            long found = (word - ONES) & ~word & HIGH_BITS;
            if (found != 0) {
                return Math.min(i + (Long.numberOfTrailingZeros(found) >>> 3), to);
            }
        }
        return to;
    }

    /** The number of line ends: LF, CR LF, and CR alone. A CR at the very end is alone unless the next byte is LF. */
    static int countLines(byte[] bytes, int from, int to, int limit) {
        int count = 0;
        int i = from;
        for (; i < to - Long.BYTES; i += Long.BYTES) {
            long word = at(bytes, i);
            long returns = zeros(word ^ '\r' * ONES);
            count += Long.bitCount(zeros(word ^ '\n' * ONES) | (returns & ~zeros(at(bytes, i + 1) ^ '\n' * ONES)));
        }
        for (; i < to; i++) {
            count += bytes[i] == '\n' || (bytes[i] == '\r' && (i + 1 == limit || bytes[i + 1] != '\n')) ? 1 : 0;
        }
        return count;
    }
}
