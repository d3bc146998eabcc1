package dev.cannery.internal.function.js;

import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/** Reads numbers from text by JavaScript's grammar. */
final class Numerals {
    private static final String INFINITY = "Infinity";

    private Numerals() {}

    /** As {@code Number(text)}. */
    static double number(String given) {
        String text = StringMethods.trim(given);
        if (text.isEmpty() || radix(text) != 10) {
            BigInteger integer = bigInt(text);
            return integer == null ? Double.NaN : integer.doubleValue();
        }
        return decimalEnd(text) == text.length() ? Double.parseDouble(text) : Double.NaN;
    }

    /** As {@code BigInt(text)}, but null where that throws. */
    static @Nullable BigInteger bigInt(String given) {
        String text = StringMethods.trim(given);
        if (text.isEmpty()) {
            return BigInteger.ZERO;
        }
        int radix = radix(text);
        int from = radix == 10 ? signEnd(text, 0) : 2;
        boolean digits = from < text.length() && digitsEnd(text, from, radix) == text.length();
        return digits ? new BigInteger(radix == 10 ? text : text.substring(from), radix) : null;
    }

    /** The radix that a prefix such as {@code 0x} gives. */
    static int radix(String text) {
        if (text.length() < 2 || text.charAt(0) != '0') {
            return 10;
        }
        return switch (text.charAt(1)) {
            case 'x', 'X' -> 16;
            case 'o', 'O' -> 8;
            case 'b', 'B' -> 2;
            default -> 10;
        };
    }

    /** The length of the longest decimal numeral with which the text starts. */
    static int decimalEnd(String text) {
        int start = signEnd(text, 0);
        if (text.startsWith(INFINITY, start)) {
            return start + INFINITY.length();
        }
        int end = digitsEnd(text, start, 10);
        boolean point = text.startsWith(".", end);
        end = point ? digitsEnd(text, end + 1, 10) : end;
        if (end - start == (point ? 1 : 0)) {
            return 0;
        } else if (text.startsWith("e", end) || text.startsWith("E", end)) {
            int exponent = signEnd(text, end + 1);
            int last = digitsEnd(text, exponent, 10);
            return last > exponent ? last : end;
        }
        return end;
    }

    static int signEnd(String text, int from) {
        return text.startsWith("-", from) || text.startsWith("+", from) ? from + 1 : from;
    }

    static int digitsEnd(String text, int from, int radix) {
        int end = from;
        while (end < text.length() && text.charAt(end) < 128 && Character.digit(text.charAt(end), radix) >= 0) {
            end++;
        }
        return end;
    }
}
