package dev.cannery.internal.value;

import dev.cannery.api.data.Buffer;
import java.math.BigDecimal;
import java.math.MathContext;

/** Writes doubles and floats as JavaScript does: the shortest digits that read back the same. */
final class Doubles {
    private static final int[] LIKELY_SCALES = {2, 6, 10};

    private Doubles() {}

    /** If {@code single}, the digits need only read back as the same {@code float}. */
    static void write(double value, boolean single, Buffer out) {
        if (!writeShort(value, single, out)) {
            out.append(Double.isFinite(value) ? layOut(shortest(value, single)) : Double.toString(value));
        }
    }

    /** No two decimals of 15 digits (a float's 6) read as one value, so any that reads back is the shortest. */
    private static boolean writeShort(double value, boolean single, Buffer out) {
        double limit = single ? 1e6 : 1e15;
        double size = Math.abs(value);
        if (size < limit && value == Math.rint(value)) {
            Digits.write((long) value, out);
            return true;
        }
        for (int scale : LIKELY_SCALES) {
            double power = (double) Digits.POWERS[scale];
            double scaled = Math.rint(value * power);
            if (size < 1e-6 || Math.abs(scaled) >= limit) {
                return false;
            }
            if (single ? (float) scaled / (float) power == (float) value : scaled / power == value) {
                long digits = (long) scaled;
                int places = scale;
                for (; digits % 10 == 0; digits /= 10) {
                    places--;
                }
                Digits.write(digits, places, out);
                return true;
            }
        }
        return false;
    }

    private static BigDecimal shortest(double value, boolean single) {
        BigDecimal digits = new BigDecimal(FloatingPoint.print(value, single)).stripTrailingZeros();
        if (digits.precision() == 2) { // Java writes at least two digits, even where one would do.
            BigDecimal one = new BigDecimal(value).round(new MathContext(1));
            if ((single ? Float.parseFloat(one.toString()) : Double.parseDouble(one.toString())) == value) {
                return one;
            }
        }
        return digits;
    }

    private static String layOut(BigDecimal digits) {
        int exponent = digits.precision() - digits.scale() - 1;
        if (exponent >= -6 && exponent < 21) {
            return digits.toPlainString();
        }
        return digits.scaleByPowerOfTen(-exponent).toPlainString() + (exponent < 0 ? "e" : "e+") + exponent;
    }
}
