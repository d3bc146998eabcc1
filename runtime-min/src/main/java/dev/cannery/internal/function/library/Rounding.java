package dev.cannery.internal.function.library;

import dev.cannery.api.data.BadRowException;
import dev.cannery.api.data.DecimalCell;
import dev.cannery.api.data.Kind;
import dev.cannery.api.data.Type;
import dev.cannery.api.function.NamedFunction;
import dev.cannery.api.plan.Doc;
import dev.cannery.internal.function.Maths;
import dev.cannery.internal.function.Total;
import dev.cannery.internal.function.TypeRule;
import dev.cannery.internal.function.TypeRule.CallSite;
import dev.cannery.internal.function.WideDecimals;
import dev.cannery.internal.value.NearestDouble;
import dev.cannery.internal.value.ShortestDecimal;
import dev.cannery.internal.value.Unscaled;
import java.math.RoundingMode;
import java.util.Optional;

/** The functions that keep a number's kind. A double is rounded by the digits with which it is written. */
@Doc("Rounding")
public final class Rounding {
    /** No number has a digit further from its point than this. */
    private static final int FARTHEST_DIGIT = 400;

    private Rounding() {}

    @NamedFunction(
            name = "round",
            doc =
                    "Rounds to so many digits after the point, by default none; a half goes away from zero. A constant `digits` becomes a decimal's scale.")
    @Examples({"ROUND(2.25, 1) => 2.3", "ROUND(-2.5) => -3", "ROUND(1250, -2) => 1300", "ROUND(1.005e0, 2) => 1.01"})
    @TypeRule("nearestType")
    public static void round(DecimalCell number, long digits, DecimalCell result) {
        WideDecimals.round(number, places(digits), RoundingMode.HALF_UP, result);
    }

    public static void round(DecimalCell number, DecimalCell result) {
        round(number, 0, result);
    }

    public static long round(long number, long digits) {
        return to(digits, number, RoundingMode.HALF_UP);
    }

    @Total
    public static long round(long number) {
        return number;
    }

    public static double round(double number, long digits) {
        return to(digits, number, RoundingMode.HALF_UP);
    }

    @Total
    public static double round(double number) {
        return Maths.round(number) + 0.0;
    }

    @NamedFunction(
            name = {"trunc", "truncate"},
            doc = "As `ROUND`, but towards zero.")
    @Examples({"TRUNC(2.29, 1) => 2.2", "TRUNC(-2.9) => -2", "TRUNCATE(1299, -2) => 1200"})
    @TypeRule("roundedType")
    public static void trunc(DecimalCell number, long digits, DecimalCell result) {
        WideDecimals.round(number, places(digits), RoundingMode.DOWN, result);
    }

    public static void trunc(DecimalCell number, DecimalCell result) {
        trunc(number, 0, result);
    }

    public static long trunc(long number, long digits) {
        return to(digits, number, RoundingMode.DOWN);
    }

    @Total
    public static long trunc(long number) {
        return number;
    }

    public static double trunc(double number, long digits) {
        return to(digits, number, RoundingMode.DOWN);
    }

    @Total
    public static double trunc(double number) {
        return Maths.trunc(number) + 0.0;
    }

    @NamedFunction(
            name = {"ceil", "ceiling"},
            doc = "The least whole number that is not less.")
    @Examples({"CEIL(2.1) => 3", "CEILING(-2.1e0) => -2"})
    @TypeRule("roundedType")
    public static void ceil(DecimalCell number, DecimalCell result) {
        Maths.ceil(number, result);
    }

    @Total
    public static long ceil(long number) {
        return number;
    }

    @Total
    public static double ceil(double number) {
        return Math.ceil(number) + 0.0;
    }

    @NamedFunction(name = "floor", doc = "The greatest whole number that is not greater.")
    @Examples({"FLOOR(2.9) => 2", "FLOOR(-2.1) => -3"})
    @TypeRule("roundedType")
    public static void floor(DecimalCell number, DecimalCell result) {
        Maths.floor(number, result);
    }

    @Total
    public static long floor(long number) {
        return number;
    }

    @Total
    public static double floor(double number) {
        return Math.floor(number);
    }

    @NamedFunction(name = "abs", doc = "The number without its sign.")
    @Examples({"ABS(-3) => 3", "ABS(-1.50) => 1.50"})
    @TypeRule("sameType")
    public static void abs(DecimalCell number, DecimalCell result) {
        WideDecimals.abs(number, result);
    }

    public static long abs(long number) {
        return Maths.abs(number);
    }

    @Total
    public static double abs(double number) {
        return Math.abs(number);
    }

    @NamedFunction(name = "sign", doc = "-1, 0 or 1.")
    @Examples({"SIGN(-0.5) => -1", "SIGN(0) => 0"})
    @Total
    public static long sign(double number) {
        return (long) Math.signum(number);
    }

    /** A decimal has room for a carry, and constant digits become its scale. */
    static Type roundedType(CallSite call) {
        if (call.result().kind() != Kind.DECIMAL) {
            return call.result();
        }
        Type number = sameType(call);
        Optional<Long> digits = digits(call);
        if (digits.isEmpty() || digits.get() < 0) {
            return call.decimal(digits.isEmpty() ? number.scale() : 0, 1);
        }
        return call.decimal(
                (int) Math.min(digits.get(), Type.MAX_PRECISION - (number.precision() - number.scale())), 0);
    }

    /** A cast rounds half up too, and allocates nothing. */
    static Type nearestType(CallSite call) {
        Type type = roundedType(call);
        return type.kind() == Kind.DECIMAL && digits(call).orElse(-1L) >= 0 ? call.asCast(type) : type;
    }

    private static Optional<Long> digits(CallSite call) {
        return call.count() == 1 ? Optional.of(0L) : call.constant(1, Long.class);
    }

    static Type sameType(CallSite call) {
        if (call.result().kind() != Kind.DECIMAL) {
            return call.result();
        }
        return call.type(0).kind() == Kind.DECIMAL ? call.type(0) : call.decimal(0, 0);
    }

    private static int places(long digits) {
        return (int) Math.max(-FARTHEST_DIGIT, Math.min(digits, FARTHEST_DIGIT));
    }

    private static long to(long digits, long number, RoundingMode mode) {
        if (digits >= 0) {
            return number;
        }
        // The least long stands for none, and rounds like its neighbour to any multiple of ten.
        long kept = Unscaled.rescale(Math.max(number, -Long.MAX_VALUE), 0, places(digits), mode);
        long rounded = Unscaled.append(kept, -places(digits));
        if (rounded == Unscaled.NONE) {
            throw new BadRowException("integer overflow in rounding", number);
        }
        return rounded;
    }

    private static double to(long digits, double number, RoundingMode mode) {
        if (!Double.isFinite(number)) {
            return number;
        }
        int scale = ShortestDecimal.scale(number, false);
        int kept = Math.min(places(digits), scale);
        long rounded = Unscaled.rescale(ShortestDecimal.digits(number, false), scale, kept, mode);
        return Reals.checked("rounding", NearestDouble.of(rounded, kept), number);
    }
}
