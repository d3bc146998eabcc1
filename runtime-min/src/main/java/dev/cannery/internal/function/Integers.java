package dev.cannery.internal.function;

import dev.cannery.api.data.BadRowException;

/** Exact arithmetic on signed integers. */
public final class Integers {
    private Integers() {}

    public static long add(long left, long right) {
        long sum = left + right;
        if (((left ^ sum) & (right ^ sum)) < 0) {
            throw overflow(left, "+", right);
        }
        return sum;
    }

    public static long subtract(long left, long right) {
        long difference = left - right;
        if (((left ^ right) & (left ^ difference)) < 0) {
            throw overflow(left, "-", right);
        }
        return difference;
    }

    public static long multiply(long left, long right) {
        long product = left * right;
        if (Math.multiplyHigh(left, right) != product >> (Long.SIZE - 1)) {
            throw overflow(left, "*", right);
        }
        return product;
    }

    public static long divide(long left, long right) {
        if (left == Long.MIN_VALUE && right == -1) {
            throw overflow(left, "/", right);
        }
        return left / divisor(right);
    }

    public static long remainder(long left, long right) {
        return left % divisor(right);
    }

    /** An argument for a parameter of Java's type {@code int}. */
    public static int narrow(long value) {
        if ((int) value != value) {
            throw new BadRowException("expected an integer of at most 32 bits", value);
        }
        return (int) value;
    }

    static long divisor(long value) {
        if (value == 0) {
            throw divisionByZero();
        }
        return value;
    }

    static BadRowException divisionByZero() {
        return new BadRowException("division by zero");
    }

    static BadRowException overflow(Object left, String operator, Object right) {
        return new BadRowException("integer overflow", left + " " + operator + " " + right);
    }
}
