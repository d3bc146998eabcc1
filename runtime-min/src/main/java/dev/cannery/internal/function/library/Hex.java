package dev.cannery.internal.function.library;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cannery.api.data.TextCell;

/** Writes bytes as hex digits, in lower case. */
final class Hex {
    private static final byte[] DIGITS = "0123456789abcdef".getBytes(UTF_8);

    private Hex() {}

    static void write(byte[] bytes, int from, int count, TextCell result) {
        byte[] digits = result.buffer(2 * count);
        result.view(digits, 0, write(bytes, from, count, digits, 0));
    }

    /** Gives the place after the digits. */
    static int write(byte[] bytes, int from, int count, byte[] digits, int at) {
        for (int i = 0; i < count; i++) {
            digits[at + 2 * i] = DIGITS[(bytes[from + i] >> 4) & 0xF];
            digits[at + 2 * i + 1] = DIGITS[bytes[from + i] & 0xF];
        }
        return at + 2 * count;
    }
}
