package dev.cannery.internal.value;

/** The double or the float that is nearest to a decimal: by one exact operation if there is one, else by Eisel and Lemire's method. */
public final class NearestDouble {
    /** The powers of ten that a double holds exactly. */
    private static final double[] EXACT = {
        1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19,
        1e20, 1e21, 1e22
    };

    private NearestDouble() {}

    /** The double nearest to {@code digits} over ten to the power of {@code scale}. */
    public static double of(long digits, int scale) {
        if (digits >= -(1L << 53) && digits <= 1L << 53 && Math.abs(scale) < EXACT.length) {
            return scale >= 0 ? (double) digits / EXACT[scale] : (double) digits * EXACT[-scale];
        }
        double size = tryUnsigned(Math.abs(digits), scale, false);
        return Double.isNaN(size) ? Double.parseDouble(digits + "e" + -scale) : Math.copySign(size, (double) digits);
    }

    /** Takes the digits as unsigned. Gives NaN if the result is not a normal number, or may lie halfway between two. */
    static double tryUnsigned(long digits, int scale, boolean single) {
        if (digits == 0 || -scale < PowerOfTen.LEAST || -scale > PowerOfTen.GREATEST) {
            return digits == 0 ? 0 : Double.NaN;
        }
        int zeros = Long.numberOfLeadingZeros(digits);
        PowerOfTen power = PowerOfTen.of(-scale);
        long top = power.topOfProduct(digits << zeros);
        // Keeps one bit more than the result has, by which to round.
        int dropped = Long.SIZE - Long.numberOfLeadingZeros(top) - (single ? 25 : 54);
        long kept = top >>> dropped;
        boolean maybeHalfway = (kept & 1) == 1 && kept << dropped == top && power.middleOfProduct(digits << zeros) == 0;
        int exponent = PowerOfTen.log2(-scale) - zeros + dropped + 2;
        double size = Math.scalb((double) ((kept + 1) >> 1), exponent);
        boolean normal = single
                ? size > Float.MIN_NORMAL && size <= Float.MAX_VALUE
                : size > Double.MIN_NORMAL && size <= Double.MAX_VALUE;
        return normal && !maybeHalfway ? size : Double.NaN;
    }
}
