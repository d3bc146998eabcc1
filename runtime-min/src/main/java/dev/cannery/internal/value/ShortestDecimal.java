package dev.cannery.internal.value;

/**
 * Of the decimals that read back as a double or a float, the closest with the fewest digits, by Giulietti's Schubfach
 * algorithm. It is {@link #digits} over ten to the power of {@link #scale}. Both take a finite number, and if {@code single}
 * take it as a float.
 */
public final class ShortestDecimal {
    private ShortestDecimal() {}

    /** The digits, with the number's sign. They may end in zeros. */
    public static long digits(double value, boolean single) {
        if (value == 0) {
            return 0;
        }
        int exponent = exponent(value, single);
        long bits = Double.doubleToRawLongBits(Math.abs(value));
        long significand = Math.abs(value) < Double.MIN_NORMAL
                ? bits
                : ((bits & ((1L << 52) - 1)) | (1L << 52)) >> (exponent - Math.getExponent(value) + 52);
        int scale = scale(value, single);
        PowerOfTen power = PowerOfTen.of(scale);
        int shift = exponent + PowerOfTen.log2(scale) + 1;
        // In quarters of the last digit: the number, and the bounds of what reads back as it. A tie reads as the even
        // one.
        long odd = significand & 1;
        long least = scaled((4 * significand - (hasCloserPredecessor(value, single) ? 1 : 2)) << shift, power) + odd;
        long greatest = scaled((4 * significand + 2) << shift, power) - odd;
        long digits = choose(least, scaled((4 * significand) << shift, power), greatest);
        return value < 0 ? -digits : digits;
    }

    /** The scale at which the bounds are from one to ten units of the last digit apart. */
    public static int scale(double value, boolean single) {
        return -((exponent(value, single) * 1_262_611 - (hasCloserPredecessor(value, single) ? 524_031 : 0)) >> 22);
    }

    /** The power of two that the last bit stands for. */
    private static int exponent(double value, boolean single) {
        return single
                ? Math.max(Math.getExponent(value), Float.MIN_EXPONENT) - 23
                : Math.max(Math.getExponent(value), Double.MIN_EXPONENT) - 52;
    }

    private static boolean hasCloserPredecessor(double value, boolean single) {
        return Double.doubleToRawLongBits(value) << 12 == 0
                && Math.getExponent(value) > (single ? Float.MIN_EXPONENT : Double.MIN_EXPONENT);
    }

    /** The product's whole part, made odd if it has a fraction, so that comparing it with an even number is exact. */
    private static long scaled(long factor, PowerOfTen power) {
        return power.topOfProduct(factor) | (power.middleOfProduct(factor) >>> 1 == 0 ? 0 : 1);
    }

    /** At most one multiple of ten lies within the bounds, and it is the shortest. Else one of the two neighbours does. */
    private static long choose(long least, long number, long greatest) {
        long below = number >> 2;
        long tens = below - below % 10;
        if (below >= 10 && (least <= 4 * tens) != (4 * (tens + 10) <= greatest)) {
            return least <= 4 * tens ? tens : tens + 10;
        } else if ((least <= 4 * below) != (4 * (below + 1) <= greatest)) {
            return least <= 4 * below ? below : below + 1;
        }
        return below + ((number & 3) + (below & 1) > 2 ? 1 : 0);
    }
}
