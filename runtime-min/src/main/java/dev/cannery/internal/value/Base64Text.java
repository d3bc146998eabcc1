package dev.cannery.internal.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cannery.api.data.Buffer;
import dev.cannery.api.data.SliceCell;
import java.util.Arrays;

/** Base64 between the slices of arrays, which the JDK's has no methods for. */
public final class Base64Text {
    private static final byte[] DIGITS =
            "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/".getBytes(UTF_8);
    /** Each byte's value as a digit, or -1. */
    private static final byte[] VALUES = new byte[256];

    static {
        Arrays.fill(VALUES, (byte) -1);
        for (int i = 0; i < DIGITS.length; i++) {
            VALUES[DIGITS[i]] = (byte) i;
        }
    }

    private Base64Text() {}

    public static void write(SliceCell value, Buffer out) {
        byte[] bytes = value.array();
        byte[] digits = out.reserve((value.length() + 2) / 3 * 4);
        int length = out.length();
        for (int at = value.offset(), end = at + value.length(); at < end; at += 3) {
            int count = Math.min(end - at, 3);
            int bits = 0;
            for (int i = 0; i < 3; i++) {
                bits = (bits << Byte.SIZE) | (i < count ? bytes[at + i] & 0xFF : 0);
            }
            for (int i = 0; i < 4; i++) {
                digits[length++] = i <= count ? DIGITS[(bits >> (18 - 6 * i)) & 0x3F] : (byte) '=';
            }
        }
        out.setLength(length);
    }

    /** Decodes digits, padded or not, into an array of as many bytes. Gives their count, or -1 if it is not Base64. */
    public static int read(byte[] digits, int from, int to, byte[] into) {
        int end = to;
        while ((to - from) % 4 == 0 && end > Math.max(from, to - 2) && digits[end - 1] == '=') {
            end--;
        }
        int length = 0;
        int bits = 0;
        int faults = (end - from) % 4 == 1 ? -1 : 0;
        for (int i = 0; i < end - from; i++) {
            int value = VALUES[digits[from + i] & 0xFF];
            faults |= value;
            bits = (bits << 6) | value;
            if (i % 4 != 0) { // Each digit but a group's first completes a byte.
                into[length++] = (byte) (bits >> (6 - 2 * (i % 4)));
            }
        }
        return faults < 0 ? -1 : length;
    }
}
