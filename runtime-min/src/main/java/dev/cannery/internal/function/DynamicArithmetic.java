package dev.cannery.internal.function;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;

/** CEL's arithmetic on operands whose types are known only at run time. */
public final class DynamicArithmetic {
    private static final int LEAST_QUOTIENT_SCALE = 6;

    private DynamicArithmetic() {}

    public static Object add(Object leftValue, Object rightValue) {
        if (leftValue instanceof Number) {
            return numbers('+', leftValue, rightValue);
        }
        Object left = Values.plain(leftValue);
        Object right = Values.plain(rightValue);
        if (left instanceof String first && right instanceof String second) {
            return first.concat(second);
        } else if (left instanceof byte[] first && right instanceof byte[] second) {
            byte[] both = Arrays.copyOf(first, first.length + second.length);
            System.arraycopy(second, 0, both, first.length, second.length);
            return both;
        } else if (left instanceof List<?> first && right instanceof List<?> second) {
            return Containers.concat(first, second);
        } else if (left instanceof Duration first && right instanceof Duration second) {
            return Durations.add(first, second);
        } else if (left instanceof Instant instant && right instanceof Duration duration) {
            return Timestamps.inRange(instant.plus(duration));
        } else if (left instanceof Duration && right instanceof Instant) {
            return add(right, left);
        }
        throw Values.unsupported("+", left, right);
    }

    public static Object subtract(Object left, Object right) {
        if (right instanceof Duration duration && (left instanceof Duration || Values.plain(left) instanceof Instant)) {
            return add(left, duration.negated());
        } else if (Values.plain(left) instanceof Instant first && Values.plain(right) instanceof Instant second) {
            return Durations.subtract(first, second);
        }
        return numbers('-', left, right);
    }

    public static Object multiply(Object left, Object right) {
        return numbers('*', left, right);
    }

    public static Object divide(Object left, Object right) {
        return numbers('/', left, right);
    }

    public static Object remainder(Object left, Object right) {
        return numbers('%', left, right);
    }

    public static Object negate(Object value) {
        if (!(value instanceof Number) || value instanceof BigInteger) {
            throw Values.unsupported("-", value);
        }
        return multiply(value, -1L);
    }

    private static Object numbers(char operator, Object leftValue, Object rightValue) {
        Object left = Values.plain(leftValue);
        Object right = Values.plain(rightValue);
        if (left instanceof Long first && right instanceof Long second) {
            return integers(operator, first, second);
        } else if (leftValue instanceof Number first && rightValue instanceof Number second) {
            boolean decimal = left instanceof BigDecimal || right instanceof BigDecimal;
            if (decimal && !(first instanceof Double) && !(second instanceof Double)) {
                return Decimals.bounded(decimals(operator, Decimals.exact(first), Decimals.exact(second)));
            } else if ((left instanceof Double || right instanceof Double) && operator != '%') {
                return doubles(operator, first.doubleValue(), second.doubleValue());
            } else if (isUnsigned(left) && isUnsigned(right)) {
                return UnsignedIntegers.box(unsigned(operator, first.longValue(), second.longValue()));
            }
        }
        throw Values.unsupported(String.valueOf(operator), left, right);
    }

    private static boolean isUnsigned(Object value) {
        return value instanceof BigInteger || (value instanceof Long integer && integer >= 0);
    }

    private static long integers(char operator, long left, long right) {
        return switch (operator) {
            case '+' -> Integers.add(left, right);
            case '-' -> Integers.subtract(left, right);
            case '*' -> Integers.multiply(left, right);
            case '/' -> Integers.divide(left, right);
            default -> Integers.remainder(left, right);
        };
    }

    private static long unsigned(char operator, long left, long right) {
        return switch (operator) {
            case '+' -> UnsignedIntegers.add(left, right);
            case '-' -> UnsignedIntegers.subtract(left, right);
            case '*' -> UnsignedIntegers.multiply(left, right);
            case '/' -> UnsignedIntegers.divide(left, right);
            default -> UnsignedIntegers.remainder(left, right);
        };
    }

    private static double doubles(char operator, double left, double right) {
        return switch (operator) {
            case '+' -> left + right;
            case '-' -> left - right;
            case '*' -> left * right;
            default -> left / right;
        };
    }

    private static BigDecimal decimals(char operator, BigDecimal left, BigDecimal right) {
        return switch (operator) {
            case '+' -> left.add(right);
            case '-' -> left.subtract(right);
            case '*' -> left.multiply(right);
            case '/' ->
                Decimals.divide(left, right, Math.max(Math.max(left.scale(), right.scale()), LEAST_QUOTIENT_SCALE));
            default -> Decimals.remainder(left, right);
        };
    }
}
