package dev.cannery.internal.function;

import dev.cannery.api.data.BadRowException;
import dev.cannery.api.data.DecimalCell;
import dev.cannery.api.data.Type;
import dev.cannery.internal.value.NearestDouble;
import dev.cannery.internal.value.text.TextValues;
import java.math.BigDecimal;
import java.math.RoundingMode;

/** Exact arithmetic on decimals: on the digits of compact ones as {@code long}s, and on {@link BigDecimal}s. */
public final class Decimals {
    /** No column holds a number with more digits on either side of its point, and working them out could take hours. */
    private static final int FARTHEST_DIGIT = 2_000;

    private static final long SIXTEEN_DIGITS = 1_000_000_000_000_000L;

    private Decimals() {}

    /** The quotient, rounded half up. */
    public static long divide(long dividend, long divisor) {
        long quotient = dividend / Integers.divisor(divisor);
        long rest = Math.abs(dividend % divisor);
        return rest < Math.abs(divisor) - rest || rest == 0 ? quotient : quotient + ((dividend ^ divisor) < 0 ? -1 : 1);
    }

    public static BigDecimal divide(BigDecimal dividend, BigDecimal divisor, int scale) {
        return dividend.divide(divisor(divisor), scale, RoundingMode.HALF_UP);
    }

    public static BigDecimal remainder(BigDecimal dividend, BigDecimal divisor) {
        return dividend.remainder(divisor(divisor)).setScale(Math.max(dividend.scale(), divisor.scale()));
    }

    private static BigDecimal divisor(BigDecimal value) {
        if (value.signum() == 0) {
            throw Integers.divisionByZero();
        }
        return value;
    }

    /** The order of two products, worked out in 128 bits. */
    public static int compare(long left, long leftFactor, long right, long rightFactor) {
        int high = Long.compare(Math.multiplyHigh(left, leftFactor), Math.multiplyHigh(right, rightFactor));
        return high != 0 ? high : Long.compareUnsigned(left * leftFactor, right * rightFactor);
    }

    /** Refuses a result with more digits than a decimal may have. */
    public static BigDecimal bounded(BigDecimal value) {
        if (value.precision() > Type.MAX_PRECISION) {
            throw new BadRowException(
                    "decimal overflow: more than " + Type.MAX_PRECISION + " digits", value.toPlainString());
        }
        return value;
    }

    /** The digits of a value that fits a compact decimal of this scale. */
    public static long unscaled(BigDecimal value, int scale) {
        return value.movePointRight(scale).longValue();
    }

    /** The nearest double. */
    @Total
    public static double toDouble(DecimalCell value) {
        return value.hasUnscaled()
                ? NearestDouble.of(value.unscaled(), value.type().scale())
                : toDouble(value.get());
    }

    /** The nearest double, which {@link BigDecimal#doubleValue} does not always give. */
    @Total
    public static double toDouble(BigDecimal value) {
        return Double.parseDouble(value.toString());
    }

    /** Whether it has at most 15 digits, so that no other decimal as short reads as the same double. */
    static boolean isWrittenAsItsDouble(DecimalCell value) {
        return value.hasUnscaled() && value.unscaled() > -SIXTEEN_DIGITS && value.unscaled() < SIXTEEN_DIGITS;
    }

    /** A finite number as a decimal. A double with a fraction counts with the digits with which it is written. */
    static BigDecimal exact(Number number) {
        if (number instanceof BigDecimal decimal) {
            return decimal;
        } else if (number instanceof Long integer) {
            return BigDecimal.valueOf(integer);
        } else if (number instanceof Double real) {
            boolean integer = real == Math.rint(real) && Math.abs(real) <= 0x1p64;
            return integer ? new BigDecimal(real) : parse(TextValues.format(real));
        }
        return parse(number.toString());
    }

    static BigDecimal parse(String text) {
        try {
            BigDecimal value = new BigDecimal(text);
            if (Math.abs((long) value.scale()) > FARTHEST_DIGIT) {
                throw new BadRowException("expected a decimal, but the exponent is too large", text);
            }
            return value.scale() < 0 ? value.setScale(0) : value;
        } catch (NumberFormatException e) {
            throw new BadRowException("expected a decimal", text);
        }
    }
}
