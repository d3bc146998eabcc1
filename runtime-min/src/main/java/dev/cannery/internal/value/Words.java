package dev.cannery.internal.value;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Bytes eight at a time. A search reads up to a word past its end, as a chunk's padding allows. */
public final class Words {
    public static final long ONES = 0x0101010101010101L;
    public static final long LOW_BITS = 0x7F * ONES;
    public static final long HIGH_BITS = ~LOW_BITS;

    private static final long LINE_FEEDS = '\n' * ONES;
    private static final long RETURNS = '\r' * ONES;
    private static final byte CR = '\r';
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private Words() {}

    /** Eight bytes, the first of them lowest. */
    public static long at(byte[] bytes, int index) {
        return (long) LONGS.get(bytes, index);
    }

    public static void set(byte[] bytes, int index, long word) {
        LONGS.set(bytes, index, word);
    }

    public static long repeat(int octet) {
        return (octet & 0xFF) * ONES;
    }

    /** The high bit of each byte that is zero. */
    public static long zeros(long word) {
        return ~(((word & LOW_BITS) + LOW_BITS) | word) & HIGH_BITS;
    }

    /** The first index of a byte, or {@code to}. */
    public static int find(byte[] bytes, int from, int to, byte wanted) {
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

    /** The number of line ends: LF, CR LF, and CR alone. The bytes up to {@code limit} show whether a CR is alone. */
    public static int countLines(byte[] bytes, int from, int to, int limit) {
        int count = 0;
        long returns = 0;
        int i = from;
        for (; i <= to - Long.BYTES; i += Long.BYTES) {
            long word = at(bytes, i);
            count += Long.bitCount(zeros(word ^ LINE_FEEDS));
            returns |= zeros(word ^ RETURNS);
        }
        int unsearched = returns == 0 ? i : from;
        for (; i < to; i++) {
            count += bytes[i] == '\n' ? 1 : 0;
        }
        for (int at = find(bytes, unsearched, to, CR); at < to; at = find(bytes, at + 1, to, CR)) {
            count += at + 1 < limit && bytes[at + 1] == '\n' ? 0 : 1;
        }
        return count;
    }
}
