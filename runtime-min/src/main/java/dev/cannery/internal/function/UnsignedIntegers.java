package dev.cannery.internal.function;

import java.math.BigInteger;

/** Exact arithmetic on {@code bigint unsigned}. */
public final class UnsignedIntegers {
    private UnsignedIntegers() {}

    public static @Unsigned long add(@Unsigned long left, @Unsigned long right) {
        if (Long.compareUnsigned(left + right, left) < 0) {
            throw Integers.overflow(box(left), "+", box(right));
        }
        return left + right;
    }

    public static @Unsigned long subtract(@Unsigned long left, @Unsigned long right) {
        if (Long.compareUnsigned(left, right) < 0) {
            throw Integers.overflow(box(left), "-", box(right));
        }
        return left - right;
    }

    public static @Unsigned long multiply(@Unsigned long left, @Unsigned long right) {
        long high = Math.multiplyHigh(left, right) + (left < 0 ? right : 0) + (right < 0 ? left : 0);
        if (high != 0) {
            throw Integers.overflow(box(left), "*", box(right));
        }
        return left * right;
    }

    public static @Unsigned long divide(@Unsigned long left, @Unsigned long right) {
        return Long.divideUnsigned(left, Integers.divisor(right));
    }

    public static @Unsigned long remainder(@Unsigned long left, @Unsigned long right) {
        return Long.remainderUnsigned(left, Integers.divisor(right));
    }

    /** The nearest double. The lowest bit is kept while halving, so that it rounds only once. */
    @Total
    public static double toDouble(@Unsigned long value) {
        return value >= 0 ? (double) value : 2.0 * (double) ((value >>> 1) | (value & 1));
    }

    public static BigInteger box(@Unsigned long value) {
        return value >= 0
                ? BigInteger.valueOf(value)
                : BigInteger.valueOf(value & Long.MAX_VALUE).setBit(Long.SIZE - 1);
    }
}
