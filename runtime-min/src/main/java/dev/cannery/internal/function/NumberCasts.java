package dev.cannery.internal.function;

import dev.cannery.api.data.BooleanCell;
import dev.cannery.api.data.Cell;
import dev.cannery.api.data.DecimalCell;
import dev.cannery.api.data.DoubleCell;
import dev.cannery.api.data.IntegerCell;
import dev.cannery.api.data.Kind;
import dev.cannery.internal.value.NearestDouble;
import dev.cannery.internal.value.ShortestDecimal;
import dev.cannery.internal.value.Unscaled;
import java.math.RoundingMode;

/** The casts from one kind of number to another that can be made without allocation. */
final class NumberCasts {
    private NumberCasts() {}

    /** Returns false, and sets nothing, for any other cast or value. */
    static boolean cast(Cell from, Cell to) {
        if (from instanceof IntegerCell integer) {
            return (integer.get() >= 0 || !from.type().isUnsigned()) && set(integer.get(), 0, to);
        } else if (from instanceof DecimalCell decimal) {
            return set(Unscaled.of(decimal), from.type().scale(), to);
        } else if (from instanceof BooleanCell truth) {
            return set(truth.get() ? 1 : 0, 0, to);
        } else if (!(from instanceof DoubleCell number) || !Double.isFinite(number.get())) {
            return false;
        } else if (to instanceof DecimalCell) {
            boolean single = from.type().kind() == Kind.FLOAT; // A float counts with its own digits.
            return set(ShortestDecimal.digits(number.get(), single), ShortestDecimal.scale(number.get(), single), to);
        } else {
            double real = number.get();
            return to instanceof IntegerCell
                    && real == Math.rint(real)
                    && Math.abs(real) < 0x1p63
                    && set((long) real, 0, to);
        }
    }

    /** Sets a cell to digits over ten to the power of a scale. */
    private static boolean set(long digits, int scale, Cell to) {
        if (digits == Unscaled.NONE) {
            return false;
        } else if (to instanceof DecimalCell decimal) {
            return WideDecimals.set(Unscaled.rescale(digits, scale, to.type().scale(), RoundingMode.HALF_UP), decimal);
        } else if (to instanceof DoubleCell number) {
            number.set(NearestDouble.of(digits, scale));
            return true;
        }
        long whole = Unscaled.rescale(digits, scale, 0, RoundingMode.DOWN);
        if (Unscaled.append(whole, scale) != digits) {
            return false;
        } else if (to instanceof IntegerCell integer) {
            integer.set(whole);
            return true;
        } else if (to instanceof BooleanCell truth && (whole == 0 || whole == 1)) {
            truth.set(whole == 1);
            return true;
        }
        return false;
    }
}
