package dev.cannery.internal.function;

import dev.cannery.api.data.BadRowException;
import java.math.BigInteger;

/** The bit operations of CEL's math extension. Shifts fill with zeros. */
@BuiltIn("math.*")
public final class Bits {
    private Bits() {}

    @Total
    public static long bitAnd(long left, long right) {
        return left & right;
    }

    @Total
    public static BigInteger bitAnd(BigInteger left, BigInteger right) {
        return left.and(right);
    }

    @Total
    public static long bitOr(long left, long right) {
        return left | right;
    }

    @Total
    public static BigInteger bitOr(BigInteger left, BigInteger right) {
        return left.or(right);
    }

    @Total
    public static long bitXor(long left, long right) {
        return left ^ right;
    }

    @Total
    public static BigInteger bitXor(BigInteger left, BigInteger right) {
        return left.xor(right);
    }

    @Total
    public static long bitNot(long value) {
        return ~value;
    }

    @Total
    public static @Unsigned long bitNot(BigInteger value) {
        return ~value.longValue();
    }

    public static long bitShiftLeft(long value, long places) {
        return keepsAny(places) ? value << places : 0;
    }

    public static @Unsigned long bitShiftLeft(BigInteger value, long places) {
        return bitShiftLeft(value.longValue(), places);
    }

    public static long bitShiftRight(long value, long places) {
        return keepsAny(places) ? value >>> places : 0;
    }

    public static @Unsigned long bitShiftRight(BigInteger value, long places) {
        return bitShiftRight(value.longValue(), places);
    }

    private static boolean keepsAny(long places) {
        if (places < 0) {
            throw new BadRowException("cannot shift by a negative number", places);
        }
        return places < Long.SIZE;
    }
}
