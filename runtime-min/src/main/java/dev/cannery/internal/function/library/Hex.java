package dev.cannery.internal.function.library;

import dev.cannery.api.data.TextCell;
import dev.cannery.internal.value.Words;

/** Writes bytes as hex digits, in lower case. */
final class Hex {

    private Hex() {}

    static void write(byte[] bytes, int from, int count, TextCell result) {
        byte[] digits = result.buffer(2 * count);
        result.view(digits, 0, write(bytes, from, count, digits, 0));
    }

    /** Gives the place after the digits. */
    static int write(byte[] bytes, int from, int count, byte[] digits, int at) {
        int i = 0;
        for (; i <= count - Long.BYTES; i += Long.BYTES) {
            long word = Words.at(bytes, from + i);
            Words.set(digits, at + 2 * i, digits(word & 0xFFFF_FFFFL));
            Words.set(digits, at + 2 * i + Long.BYTES, digits(word >>> Integer.SIZE));
        }
        for (; i < count; i++) {
            long pair = digits(bytes[from + i] & 0xFF);
            digits[at + 2 * i] = (byte) pair;
            digits[at + 2 * i + 1] = (byte) (pair >> Byte.SIZE);
        }
        return at + 2 * count;
    }

    /** The eight digits of four bytes, the first of either lowest. */
    private static long digits(long bytes) {
        long spread = (bytes | (bytes << 16)) & 0x0000_FFFF_0000_FFFFL;
        spread = (spread | (spread << 8)) & 0x00FF_00FF_00FF_00FFL;
        long nibbles = ((spread >> 4) | (spread << 8)) & (0xF * Words.ONES);
        long letters = ((nibbles + 6 * Words.ONES) >> 4) & Words.ONES;
        return nibbles + '0' * Words.ONES + ('a' - '0' - 10) * letters;
    }
}
