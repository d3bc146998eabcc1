package dev.cannery.internal.value;

import dev.cannery.api.data.Cell;
import dev.cannery.api.data.DecimalCell;
import dev.cannery.api.data.DoubleCell;
import dev.cannery.api.data.IntegerCell;
import dev.cannery.api.data.Kind;

/** Reads plain numbers of up to 18 digits. Each method returns false, and sets nothing, if it meets anything else. */
public final class QuickNumbers {
    private static final int MAX_DIGITS = 18;

    private QuickNumbers() {}

    static boolean parseInteger(byte[] bytes, int from, int to, IntegerCell into) {
        boolean negative = bytes[from] == '-';
        long value = digits(bytes, negative ? from + 1 : from, to);
        if (value < 0) {
            return false;
        }
        into.set(negative ? -value : value);
        return true;
    }

    /** The number that from 1 to 18 digits spell, or else -1. */
    public static long digits(byte[] bytes, int from, int to) {
        long value = 0;
        for (int i = from; i < to; i++) {
            int digit = bytes[i] - '0';
            if (digit < 0 || digit > 9) {
                return -1;
            }
            value = value * 10 + digit;
        }
        return from == to || to - from > MAX_DIGITS ? -1 : value;
    }

    /** Reads into a cell of any kind of number. */
    static boolean parse(byte[] bytes, int from, int to, char mark, Cell into) {
        if (into instanceof IntegerCell integer) {
            return parseInteger(bytes, from, to, integer);
        }
        return parseShort(bytes, from, to, mark, into)
                || (into instanceof DoubleCell number && parseDouble(bytes, from, to, mark, number));
    }

    private static boolean parseDouble(byte[] bytes, int from, int to, char mark, DoubleCell into) {
        double value = QuickDoubles.parse(bytes, from, to, mark, into.type().kind() == Kind.FLOAT);
        if (Double.isNaN(value)) {
            return false;
        }
        into.set(value);
        return true;
    }

    private static boolean parseShort(byte[] bytes, int from, int to, char mark, Cell into) {
        boolean negative = bytes[from] == '-';
        int start = negative ? from + 1 : from;
        int point = -1;
        long digits = 0;
        for (int i = start; i < to; i++) {
            int digit = bytes[i] - '0';
            if (digit >= 0 && digit <= 9) {
                digits = digits * 10 + digit;
            } else if (bytes[i] == mark && point < 0) {
                point = i;
            } else {
                return false;
            }
        }
        int count = point < 0 ? to - start : to - start - 1;
        if (count == 0 || count > MAX_DIGITS) {
            return false;
        }
        int scale = point < 0 ? 0 : to - point - 1;
        return into instanceof DecimalCell decimal
                ? setDecimal(negative ? -digits : digits, scale, decimal)
                : setDouble(negative, digits, scale, (DoubleCell) into);
    }

    private static boolean setDecimal(long digits, int scale, DecimalCell into) {
        int missing = into.type().scale() - scale;
        long unscaled = missing < 0 ? Unscaled.NONE : Unscaled.append(digits, missing);
        if (unscaled == Unscaled.NONE) {
            return false;
        }
        into.setUnscaled(unscaled);
        return true;
    }

    /** One division of two exactly held numbers is rounded correctly. */
    private static boolean setDouble(boolean negative, long digits, int scale, DoubleCell into) {
        double value;
        if (into.type().kind() == Kind.DOUBLE && digits <= 1L << 53) {
            value = (double) digits / (double) Digits.POWERS[scale];
        } else if (digits <= 1 << 24 && scale <= 10) {
            value = (float) digits / (float) Digits.POWERS[scale];
        } else {
            return false;
        }
        into.set(negative ? -value : value);
        return true;
    }
}
