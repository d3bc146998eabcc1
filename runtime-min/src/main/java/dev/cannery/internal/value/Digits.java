package dev.cannery.internal.value;

import dev.cannery.api.data.Buffer;

/** Writes integers, and decimals that are held as scaled integers, eight digits at a time and with no loop over them. */
public final class Digits {
    /** The powers of ten that fit a {@code long}. */
    static final long[] POWERS = new long[19];

    private static final int EIGHT_DIGITS = 100_000_000;
    private static final long ZEROS = '0' * Words.ONES;

    /** For each number below 10,000, its four digits, one in each byte and the first lowest. */
    private static final int[] FOURS = new int[10_000];

    static {
        for (int i = 1; i < FOURS.length; i++) {
            FOURS[i] = (FOURS[i / 10] >>> Byte.SIZE) | ((i % 10) << (3 * Byte.SIZE));
        }
        for (int i = 0; i < POWERS.length; i++) {
            POWERS[i] = i == 0 ? 1 : POWERS[i - 1] * 10;
        }
    }

    private Digits() {}

    public static void write(long value, Buffer out) {
        if (value >= 0 && value < EIGHT_DIGITS) {
            writeShort((int) value, out);
        } else {
            writeLong(value, out);
        }
    }

    private static void writeShort(int value, Buffer out) {
        long digits = eight(value);
        int leadingZeros = Long.numberOfTrailingZeros(digits | (1L << 56)) / Byte.SIZE;
        store(digits, Long.BYTES - leadingZeros, out);
    }

    /** Splits before it drops the sign, since the least {@code long} has no opposite. */
    private static void writeLong(long value, Buffer out) {
        if (value < 0) {
            out.append('-');
        }
        long high = Math.abs(value / EIGHT_DIGITS);
        int low = (int) Math.abs(value % EIGHT_DIGITS);
        if (high >= EIGHT_DIGITS) {
            writeShort((int) (high / EIGHT_DIGITS), out);
            store(eight((int) (high % EIGHT_DIGITS)), Long.BYTES, out);
        } else {
            writeShort(high > 0 ? (int) high : low, out);
        }
        if (high > 0) {
            store(eight(low), Long.BYTES, out);
        }
    }

    /** Writes {@code unscaled} with a point before its last {@code scale} digits, of at most 18. */
    static void write(long unscaled, int scale, Buffer out) {
        if (unscaled >= 0 && unscaled < EIGHT_DIGITS && scale > 0 && scale < Long.BYTES) {
            writeShort((int) unscaled, scale, out);
        } else {
            writeLong(unscaled, scale, out);
        }
    }

    private static void writeShort(int unscaled, int scale, Buffer out) {
        long digits = eight(unscaled);
        int point = Long.BYTES - scale;
        int leadingZeros = Long.numberOfTrailingZeros(digits | (1L << (Byte.SIZE * (point - 1)))) / Byte.SIZE;
        byte[] bytes = out.reserve(2 * Long.BYTES);
        int at = out.length() + point - leadingZeros;
        Words.set(bytes, out.length(), (digits + ZEROS) >>> (Byte.SIZE * leadingZeros));
        Words.set(bytes, at, (digits + ZEROS) >>> (Byte.SIZE * point) << Byte.SIZE | '.');
        out.setLength(at + 1 + scale);
    }

    private static void writeLong(long unscaled, int scale, Buffer out) {
        long whole = unscaled / POWERS[scale];
        if (unscaled < 0 && whole == 0) {
            out.append('-');
        }
        write(whole, out);
        if (scale > 0) {
            out.append('.');
            writePadded(Math.abs(unscaled - whole * POWERS[scale]), scale, out);
        }
    }

    /** Writes a value that is not negative as exactly so many digits, which must be enough. */
    static void writePadded(long value, int count, Buffer out) {
        long rest = value;
        int left = count;
        while (left > Long.BYTES) {
            int after = (left - 1) & -Long.BYTES;
            store(eight((int) (rest / POWERS[after])), left - after, out);
            rest %= POWERS[after];
            left = after;
        }
        store(eight((int) rest), left, out);
    }

    /** Appends the last of eight digits. */
    private static void store(long digits, int count, Buffer out) {
        Words.set(out.reserve(Long.BYTES), out.length(), (digits + ZEROS) >>> (Byte.SIZE * (Long.BYTES - count)));
        out.setLength(out.length() + count);
    }

    /** A number's eight digits, one in each byte and the first lowest. */
    private static long eight(int value) {
        int high = value / 10_000;
        return four(high) | four(value - high * 10_000) << Integer.SIZE;
    }

    /** The same for the four digits of a number below 10,000. */
    static long four(int value) {
        return FOURS[value];
    }

    /** Turns each number below 100 in a word into two digits. They start where {@code tens} has its bits. */
    static long split(long pairs, long tens) {
        long firsts = ((pairs * 103) >>> 10) & tens;
        return firsts | ((pairs - 10 * firsts) << Byte.SIZE);
    }
}
