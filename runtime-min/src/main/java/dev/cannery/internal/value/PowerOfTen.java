package dev.cannery.internal.value;

import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/**
 * The first 128 bits of a power of ten, rounded up. Each is worked out when it is first needed, since a run meets few.
 *
 * @param high its first bit is set
 */
record PowerOfTen(long high, long low) {
    /** The exponents that reading and writing doubles can ask for. */
    static final int LEAST = -342, GREATEST = 324;

    /** Threads may race to fill a place, which is safe as a record's fields are final. */
    private static final @Nullable PowerOfTen[] KNOWN = new PowerOfTen[GREATEST - LEAST + 1];

    static PowerOfTen of(int exponent) {
        PowerOfTen power = KNOWN[exponent - LEAST];
        return power != null ? power : compute(exponent);
    }

    private static PowerOfTen compute(int exponent) {
        int shift = 127 - log2(exponent);
        BigInteger dividend = BigInteger.TEN.pow(Math.max(exponent, 0)).shiftLeft(Math.max(shift, 0));
        BigInteger divisor = BigInteger.TEN.pow(Math.max(-exponent, 0)).shiftLeft(Math.max(-shift, 0));
        BigInteger bits = dividend.subtract(BigInteger.ONE).divide(divisor).add(BigInteger.ONE);
        PowerOfTen power = new PowerOfTen(bits.shiftRight(Long.SIZE).longValue(), bits.longValue());
        KNOWN[exponent - LEAST] = power;
        return power;
    }

    /** The exponent of the first bit of ten to this power. */
    static int log2(int exponent) {
        return (exponent * 1_741_647) >> 19;
    }

    /** The first 64 of the 192 bits of its product with an unsigned number. */
    long topOfProduct(long factor) {
        boolean carries = Long.compareUnsigned(middleOfProduct(factor), factor * high) < 0;
        return multiplyHigh(factor, high) + (carries ? 1 : 0);
    }

    /** The next 64. */
    long middleOfProduct(long factor) {
        return factor * high + multiplyHigh(factor, low);
    }

    private static long multiplyHigh(long left, long right) {
        return Math.multiplyHigh(left, right) + ((left >> 63) & right) + ((right >> 63) & left);
    }
}
