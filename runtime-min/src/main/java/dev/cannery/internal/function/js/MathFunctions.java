package dev.cannery.internal.function.js;

import dev.cannery.internal.function.BuiltIn;
import dev.cannery.internal.function.Total;
import dev.cannery.internal.function.Unsteady;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** The functions of {@code Math}. Those that engines may approximate follow fdlibm, as the specification advises and Node does. */
@BuiltIn("Math.*")
public final class MathFunctions {
    private MathFunctions() {}

    @Total
    public static double abs(double x) {
        return Math.abs(x);
    }

    @Total
    public static double floor(double x) {
        return Math.floor(x);
    }

    @Total
    public static double ceil(double x) {
        return Math.ceil(x);
    }

    @Total
    public static double trunc(double x) {
        return x < 0 ? Math.ceil(x) : Math.floor(x);
    }

    /** Halves go up, and a negative number that rounds to zero gives -0. */
    @Total
    public static double round(double x) {
        return Math.abs(x) < 0x1p52 ? Math.copySign((double) Math.round(x), x) : x;
    }

    @Total
    public static double sign(double x) {
        return Math.signum(x);
    }

    @Total
    public static double sqrt(double x) {
        return Math.sqrt(x);
    }

    @Total
    public static double cbrt(double x) {
        return Math.cbrt(x);
    }

    @Total
    public static double pow(double x, double y) {
        return StrictMath.pow(x, y);
    }

    @Total
    public static double exp(double x) {
        return StrictMath.exp(x);
    }

    @Total
    public static double log(double x) {
        return StrictMath.log(x);
    }

    @Total
    public static double log10(double x) {
        return StrictMath.log10(x);
    }

    @Total
    public static double sin(double x) {
        return StrictMath.sin(x);
    }

    @Total
    public static double cos(double x) {
        return StrictMath.cos(x);
    }

    @Total
    public static double tan(double x) {
        return StrictMath.tan(x);
    }

    @Total
    public static double asin(double x) {
        return Math.asin(x);
    }

    @Total
    public static double acos(double x) {
        return Math.acos(x);
    }

    @Total
    public static double atan(double x) {
        return Math.atan(x);
    }

    @Total
    public static double atan2(double y, double x) {
        return Math.atan2(y, x);
    }

    @Total
    public static double imul(double x, double y) {
        return (double) (Coercions.int32(x) * Coercions.int32(y));
    }

    @Unsteady
    public static double random() {
        return ThreadLocalRandom.current().nextDouble();
    }

    @Total
    public static double min(double x, double y) {
        return Math.min(x, y);
    }

    public static double min(@Nullable Object... values) {
        double least = Double.POSITIVE_INFINITY;
        for (Object value : Members.flatten(values)) {
            least = Math.min(least, Coercions.number(value));
        }
        return least;
    }

    @Total
    public static double max(double x, double y) {
        return Math.max(x, y);
    }

    public static double max(@Nullable Object... values) {
        double greatest = Double.NEGATIVE_INFINITY;
        for (Object value : Members.flatten(values)) {
            greatest = Math.max(greatest, Coercions.number(value));
        }
        return greatest;
    }
}
