package dev.cannery.internal.function;

import dev.cannery.api.data.BadRowException;
import dev.cannery.api.data.DecimalCell;
import dev.cannery.api.data.Kind;
import dev.cannery.api.data.Type;
import dev.cannery.internal.function.TypeRule.CallSite;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** CEL's math extension, but for its {@link Bits}. */
@BuiltIn("math.*")
public final class Maths {
    private Maths() {}

    @Total
    @TypeRule("wholeDecimal")
    public static double ceil(double value) {
        return Math.ceil(value);
    }

    @Total
    @TypeRule("wholeDecimal")
    public static double floor(double value) {
        return Math.floor(value);
    }

    /** Halves go away from zero. */
    @Total
    @TypeRule("wholeDecimal")
    public static double round(double value) {
        double whole = trunc(value);
        return Math.abs(value - whole) >= 0.5 ? whole + Math.signum(value) : whole;
    }

    @Total
    @TypeRule("wholeDecimal")
    public static double trunc(double value) {
        return value < 0 ? Math.ceil(value) : Math.floor(value);
    }

    @Total
    public static void ceil(DecimalCell value, DecimalCell result) {
        WideDecimals.round(value, 0, RoundingMode.CEILING, result);
    }

    @Total
    public static BigDecimal ceil(BigDecimal value) {
        return value.setScale(0, RoundingMode.CEILING);
    }

    @Total
    public static void floor(DecimalCell value, DecimalCell result) {
        WideDecimals.round(value, 0, RoundingMode.FLOOR, result);
    }

    @Total
    public static BigDecimal floor(BigDecimal value) {
        return value.setScale(0, RoundingMode.FLOOR);
    }

    @Total
    public static void round(DecimalCell value, DecimalCell result) {
        WideDecimals.round(value, 0, RoundingMode.HALF_UP, result);
    }

    @Total
    public static BigDecimal round(BigDecimal value) {
        return value.setScale(0, RoundingMode.HALF_UP);
    }

    @Total
    public static void trunc(DecimalCell value, DecimalCell result) {
        WideDecimals.round(value, 0, RoundingMode.DOWN, result);
    }

    @Total
    public static BigDecimal trunc(BigDecimal value) {
        return value.setScale(0, RoundingMode.DOWN);
    }

    public static Object ceil(Object value) {
        return value instanceof BigDecimal decimal ? ceil(decimal) : (Object) ceil(real(value));
    }

    public static Object floor(Object value) {
        return value instanceof BigDecimal decimal ? floor(decimal) : (Object) floor(real(value));
    }

    public static Object round(Object value) {
        return value instanceof BigDecimal decimal ? round(decimal) : (Object) round(real(value));
    }

    public static Object trunc(Object value) {
        return value instanceof BigDecimal decimal ? trunc(decimal) : (Object) trunc(real(value));
    }

    static Type wholeDecimal(CallSite call) {
        return isExact(call) ? call.decimal(0, 0) : call.result();
    }

    private static double real(Object value) {
        return Values.expect(Double.class, value);
    }

    @TypeRule("sameDecimal")
    public static long abs(long value) {
        return value < 0 ? Integers.subtract(0, value) : value;
    }

    @Total
    public static BigInteger abs(BigInteger value) {
        return value;
    }

    @Total
    public static double abs(double value) {
        return Math.abs(value);
    }

    @Total
    public static void abs(DecimalCell value, DecimalCell result) {
        WideDecimals.abs(value, result);
    }

    @Total
    public static BigDecimal abs(BigDecimal value) {
        return value.abs();
    }

    public static Object abs(Object value) {
        return Comparisons.order(value, 0L) < 0 ? DynamicArithmetic.negate(value) : value;
    }

    static Type sameDecimal(CallSite call) {
        return isExact(call) ? call.type(0) : call.result();
    }

    private static boolean isExact(CallSite call) {
        return call.result().kind() == Kind.DECIMAL && call.type(0).kind().isNumber();
    }

    @Total
    public static long sign(long value) {
        return Long.signum(value);
    }

    @Total
    public static BigInteger sign(BigInteger value) {
        return value.min(BigInteger.ONE);
    }

    @Total
    public static double sign(double value) {
        return value == 0 ? 0 : Math.signum(value);
    }

    @Total
    public static long sign(DecimalCell value) {
        return value.hasUnscaled() ? Long.signum(value.unscaled()) : value.get().signum();
    }

    @Total
    public static long sign(BigDecimal value) {
        return value.signum();
    }

    public static Object sign(Object given) {
        Object value = Values.plain(given);
        if (value instanceof Double real) {
            return sign(real.doubleValue());
        } else if (value instanceof BigInteger unsigned) {
            return sign(unsigned);
        }
        return (long) Values.expect(BigDecimal.class, value).signum();
    }

    @Total
    public static double sqrt(double value) {
        return Math.sqrt(value);
    }

    public static double sqrt(Object value) {
        if (!(value instanceof Number)) {
            throw Values.unsupported("math.sqrt", value);
        }
        return Math.sqrt(CelConversions.toDouble(value));
    }

    @Total
    public static boolean isNaN(double value) {
        return Double.isNaN(value);
    }

    @Total
    public static boolean isInf(double value) {
        return Double.isInfinite(value);
    }

    @Total
    public static boolean isFinite(double value) {
        return Double.isFinite(value);
    }

    /** Null if a number is. */
    public static @Nullable Object greatest(Object numbers) {
        return extreme(numbers, 1);
    }

    public static @Nullable Object least(Object numbers) {
        return extreme(numbers, -1);
    }

    private static @Nullable Object extreme(Object numbers, int direction) {
        Object best = null;
        for (Object number : numbers instanceof List<?> list ? list : List.of(numbers)) {
            if (number == null) {
                return null;
            } else if (!(number instanceof Number)) {
                throw new BadRowException("expected a number, but found " + DynamicType.of(number), number);
            }
            best = best == null || Comparisons.order(number, best) * direction > 0 ? number : best;
        }
        if (best == null) {
            throw new BadRowException("an empty list has no " + (direction > 0 ? "greatest" : "least") + " number");
        }
        return best;
    }
}
