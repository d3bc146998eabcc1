package dev.cannery.internal.function;

import dev.cannery.api.data.DecimalCell;
import dev.cannery.internal.value.Unscaled;
import java.math.RoundingMode;

/**
 * Arithmetic on decimals whose types leave room for more digits than a {@code long} holds. It is on {@code long}s while the
 * values at hand fit them. A result's cell has the scale that the operation gives.
 */
public final class WideDecimals {
    private WideDecimals() {}

    public static void add(DecimalCell left, DecimalCell right, DecimalCell result) {
        int scale = result.type().scale();
        if (!set(Unscaled.add(Unscaled.of(left, scale), Unscaled.of(right, scale)), result)) {
            result.set(Decimals.bounded(left.get().add(right.get())));
        }
    }

    public static void subtract(DecimalCell left, DecimalCell right, DecimalCell result) {
        int scale = result.type().scale();
        if (!set(
                Unscaled.add(Unscaled.of(left, scale), -Unscaled.of(right, scale)),
                result)) { // NONE is its own opposite.
            result.set(Decimals.bounded(left.get().subtract(right.get())));
        }
    }

    public static void multiply(DecimalCell left, DecimalCell right, DecimalCell result) {
        if (!set(Unscaled.multiply(Unscaled.of(left), Unscaled.of(right)), result)) {
            result.set(Decimals.bounded(left.get().multiply(right.get())));
        }
    }

    public static void divide(DecimalCell left, DecimalCell right, DecimalCell result) {
        long dividend = Unscaled.of(left, result.type().scale() + right.type().scale());
        long divisor = Unscaled.of(right);
        if (dividend != Unscaled.NONE && divisor != Unscaled.NONE) {
            result.setUnscaled(Decimals.divide(dividend, divisor));
        } else {
            result.set(Decimals.bounded(
                    Decimals.divide(left.get(), right.get(), result.type().scale())));
        }
    }

    public static void remainder(DecimalCell left, DecimalCell right, DecimalCell result) {
        long dividend = Unscaled.of(left, result.type().scale());
        long divisor = Unscaled.of(right, result.type().scale());
        if (dividend != Unscaled.NONE && divisor != Unscaled.NONE) {
            result.setUnscaled(Integers.remainder(dividend, divisor));
        } else {
            result.set(Decimals.remainder(left.get(), right.get()));
        }
    }

    public static int compare(DecimalCell left, DecimalCell right) {
        int scale = Math.max(left.type().scale(), right.type().scale());
        long first = Unscaled.of(left, scale);
        long second = Unscaled.of(right, scale);
        return first != Unscaled.NONE && second != Unscaled.NONE
                ? Long.compare(first, second)
                : left.get().compareTo(right.get());
    }

    /** Rounds to so many places, which may be negative. The result's scale must hold those that are left. */
    public static void round(DecimalCell number, int places, RoundingMode mode, DecimalCell result) {
        int scale = number.type().scale();
        int kept = Math.min(places, scale);
        long rounded = Unscaled.rescale(Unscaled.of(number), scale, kept, mode);
        if (kept > result.type().scale()
                || !set(Unscaled.append(rounded, result.type().scale() - kept), result)) {
            result.set(number.get().setScale(kept, mode));
        }
    }

    public static void abs(DecimalCell number, DecimalCell result) {
        if (!set(Math.abs(Unscaled.of(number, result.type().scale())), result)) {
            result.set(number.get().abs());
        }
    }

    /** Sets digits, unless they are {@link Unscaled#NONE}. */
    static boolean set(long digits, DecimalCell result) {
        if (digits == Unscaled.NONE) {
            return false;
        }
        result.setUnscaled(digits);
        return true;
    }
}
