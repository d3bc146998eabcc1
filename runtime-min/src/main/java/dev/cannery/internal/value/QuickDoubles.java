package dev.cannery.internal.value;

/** Reads doubles of up to 19 significant digits, with or without an exponent. */
public final class QuickDoubles {
    private static final int MOST_DIGITS = 19;
    private static final int MOST_EXPONENT_DIGITS = 3;

    private QuickDoubles() {}

    /** The nearest double or, if {@code single}, float. It is NaN for any other text, and for the rare number that is hard. */
    public static double parse(byte[] bytes, int from, int to, char mark, boolean single) {
        boolean negative = from < to && bytes[from] == '-';
        int start = negative ? from + 1 : from;
        int point = -1;
        int significant = 0;
        long digits = 0;
        int at = start;
        for (; at < to; at++) {
            int digit = bytes[at] - '0';
            if (digit >= 0 && digit <= 9) {
                digits = digits * 10 + digit;
                significant += (significant | digit) == 0 ? 0 : 1;
            } else if (bytes[at] == mark && point < 0) {
                point = at;
            } else {
                break;
            }
        }
        int scale = point < 0 ? 0 : at - point - 1;
        if (at - start == (point < 0 ? 0 : 1) || significant > MOST_DIGITS || to - from > NumberSpellings.MAX_LENGTH) {
            return Double.NaN;
        } else if (at < to) {
            int sign = at + 1 < to && (bytes[at + 1] == '-' || bytes[at + 1] == '+') ? at + 1 : at;
            long exponent = to - sign - 1 > MOST_EXPONENT_DIGITS ? -1 : QuickNumbers.digits(bytes, sign + 1, to);
            if ((bytes[at] | 0x20) != 'e' || exponent < 0 || mark != '.') { // A comma may be grouping thousands.
                return Double.NaN;
            }
            scale -= (int) (bytes[sign] == '-' ? -exponent : exponent);
        }
        double size = NearestDouble.tryUnsigned(digits, scale, single);
        return negative ? -size : size;
    }
}
