package dev.cannery.internal.text;

import java.math.BigDecimal;

/** Writes integers, and decimals that are held as scaled integers. */
public final class Digits {
    /** The powers of ten that fit a {@code long}. */
    static final long[] POWERS = new long[19];

    private static final byte[] PAIRS = new byte[200];
    private static final int MAX_LENGTH = 22;

    static {
        for (int i = 0; i < POWERS.length; i++) {
            POWERS[i] = i == 0 ? 1 : POWERS[i - 1] * 10;
        }
        for (int i = 0; i < 100; i++) {
            PAIRS[2 * i] = (byte) ('0' + i / 10);
            PAIRS[2 * i + 1] = (byte) ('0' + i % 10);
        }
    }

    private Digits() {}

    public static void write(long value, Buffer out) {
        write(value, 0, out);
    }

    /** Writes {@code unscaled} with a point before its last {@code scale} digits, of at most 18. */
    static void write(long unscaled, int scale, Buffer out) {
        if (unscaled == Long.MIN_VALUE) {
            out.append(BigDecimal.valueOf(unscaled, scale).toPlainString());
            return;
        }
        byte[] bytes = out.reserve(MAX_LENGTH);
        int at = out.length();
        if (unscaled < 0) {
            bytes[at++] = '-';
        }
        long rest = Math.abs(unscaled);
        int whole = Math.max(count(rest) - scale, 1);
        int end = at + whole;
        if (scale > 0) {
            bytes[end] = '.';
            rest = fill(rest, bytes, end + 1, scale);
            end += scale + 1;
        }
        fill(rest, bytes, at, whole);
        out.setLength(end);
    }

    /** Writes the last {@code count} digits of a value that is not negative, and returns what stands before them. */
    static long fill(long value, byte[] bytes, int from, int count) {
        int at = from + count;
        while (at - from >= 2) {
            long rest = value / 100;
            at -= 2;
            pair((int) (value - rest * 100), bytes, at);
            value = rest;
        }
        if (at > from) {
            bytes[from] = (byte) ('0' + value % 10);
            value /= 10;
        }
        return value;
    }

    static void pair(int value, byte[] bytes, int at) {
        bytes[at] = PAIRS[2 * value];
        bytes[at + 1] = PAIRS[2 * value + 1];
    }

    /** The number of digits of a positive value; 1233/4096 is just under the logarithm of two. */
    private static int count(long value) {
        int estimate = ((Long.SIZE - Long.numberOfLeadingZeros(value)) * 1233) >>> 12;
        return value >= POWERS[estimate] ? estimate + 1 : estimate;
    }
}
