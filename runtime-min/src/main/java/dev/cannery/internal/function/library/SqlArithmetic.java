package dev.cannery.internal.function.library;

import dev.cannery.api.data.BadRowException;
import java.math.BigDecimal;
import java.math.RoundingMode;

/** SQL's operators where they are not CEL's: a double may neither overflow nor be divided by zero. */
public final class SqlArithmetic {
    private SqlArithmetic() {}

    public static double add(double left, double right) {
        return Reals.checked("overflow: +", left + right, left, right);
    }

    public static double subtract(double left, double right) {
        return Reals.checked("overflow: -", left - right, left, right);
    }

    public static double multiply(double left, double right) {
        return Reals.checked("overflow: *", left * right, left, right);
    }

    public static double divide(double left, double right) {
        checkDivisor(right);
        return Reals.checked("overflow: /", left / right, left, right);
    }

    public static double remainder(double left, double right) {
        checkDivisor(right);
        return left % right;
    }

    /** The truncated quotient of a signed and an unsigned integer, which no integer type holds. */
    public static BigDecimal quotient(BigDecimal left, BigDecimal right) {
        checkDivisor(right.signum());
        return left.divide(right, 0, RoundingMode.DOWN);
    }

    private static void checkDivisor(double divisor) {
        if (divisor == 0) {
            throw new BadRowException("division by zero");
        }
    }
}
