package dev.cannery.internal.value;

import dev.cannery.api.data.Buffer;
import dev.cannery.api.data.DecimalCell;
import java.math.RoundingMode;

/**
 * Exact arithmetic on the digits of decimals, for as long as they fit a {@code long}. What does not is {@link #NONE}, as is
 * all that is computed from that, so a caller checks only the end result.
 */
public final class Unscaled {
    public static final long NONE = Long.MIN_VALUE;

    private static final int MOST_DIGITS = 18;

    private Unscaled() {}

    public static long of(DecimalCell cell) {
        return cell.hasUnscaled() ? cell.unscaled() : NONE;
    }

    /** A cell's digits at a scale that is no less than its own. */
    public static long of(DecimalCell cell, int scale) {
        return append(of(cell), scale - cell.type().scale());
    }

    /** The exact value of a double that is not negative, rounded half up. It is {@link #NONE} from 2<sup>51</sup> on. */
    public static long of(double value, int scale) {
        // The value is its significand over two to the power of one more than this, so the quotient counts halves.
        int shift = 51 - Math.getExponent(value);
        if (shift < 1 || scale > MOST_DIGITS) {
            return NONE;
        } else if (shift >= 2 * Long.SIZE) {
            return 0;
        }
        long significand = (Double.doubleToRawLongBits(value) & ((1L << 52) - 1)) | (1L << 52);
        long high = Math.multiplyHigh(significand, Digits.POWERS[scale]);
        if (shift >= Long.SIZE) {
            return ((high >> (shift - Long.SIZE)) + 1) >> 1;
        }
        long halves = (high << (Long.SIZE - shift)) | ((significand * Digits.POWERS[scale]) >>> shift);
        return high >> (shift - 1) == 0 ? (halves + 1) >>> 1 : NONE;
    }

    public static long add(long left, long right) {
        long sum = left + right;
        return left == NONE || right == NONE || ((left ^ sum) & (right ^ sum)) < 0 ? NONE : sum;
    }

    public static long multiply(long left, long right) {
        long product = left * right;
        return left == NONE || right == NONE || Math.multiplyHigh(left, right) != product >> (Long.SIZE - 1)
                ? NONE
                : product;
    }

    /** The digits with so many zeros after them. */
    public static long append(long digits, int zeros) {
        if (zeros == 0 || digits == 0) {
            return digits;
        }
        return zeros > MOST_DIGITS ? NONE : multiply(digits, Digits.POWERS[zeros]);
    }

    /** The digits at another scale. The mode is {@code HALF_UP}, {@code DOWN}, {@code CEILING} or {@code FLOOR}. */
    public static long rescale(long digits, int from, int to, RoundingMode mode) {
        if (to >= from || digits == NONE) {
            return append(digits, Math.max(to - from, 0));
        }
        int dropped = from - to;
        long kept = dropped > MOST_DIGITS ? 0 : digits / Digits.POWERS[dropped];
        long rest = dropped > MOST_DIGITS ? digits : digits - kept * Digits.POWERS[dropped];
        boolean away = mode == RoundingMode.HALF_UP
                ? dropped <= MOST_DIGITS + 1 && Math.abs(rest) >= 5 * Digits.POWERS[dropped - 1]
                : mode == (digits < 0 ? RoundingMode.FLOOR : RoundingMode.CEILING);
        return kept + (away ? Long.signum(rest) : 0);
    }

    /** Writes digits with a point before the last {@code scale} of them. */
    public static void write(long digits, int scale, Buffer out) {
        if (scale <= MOST_DIGITS) {
            Digits.write(digits, scale, out);
            return;
        }
        if (digits < 0) {
            out.append('-');
        }
        out.append('0');
        out.append('.');
        for (int i = MOST_DIGITS + 1; i < scale; i++) {
            out.append('0');
        }
        out.append((int) ('0' + Math.abs(digits / Digits.POWERS[MOST_DIGITS])));
        Digits.writePadded(Math.abs(digits % Digits.POWERS[MOST_DIGITS]), MOST_DIGITS, out);
    }
}
