package dev.cannery.internal.format.csv;

import dev.cannery.internal.value.Words;

/**
 * Reads numbers and times, a word at a time, if they stand exactly as they would be written. Each method gives
 * {@link #OTHER} for anything else.
 */
final class WrittenForms {
    static final long OTHER = Long.MIN_VALUE;

    private static final long ZEROS = '0' * Words.ONES;
    private static final long[] POWERS = {1, 10, 100, 1_000, 10_000, 100_000, 1_000_000, 10_000_000, 100_000_000};

    /** The greatest scale of a decimal that is read here. */
    static final int MOST_SCALE = 8;

    private static final int DATE_LENGTH = 10;
    private static final int TIMESTAMP_LENGTH = 19;
    private static final int FIRST_YEAR = 1900;
    private static final int YEARS = 200;

    /** The day, counted from 1970, on which each month since the first year begins. */
    private static final int[] MONTH_STARTS = new int[YEARS * 12 + 1];

    static {
        MONTH_STARTS[0] = -25_567;
        int[] lengths = {31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
        for (int month = 0; month < YEARS * 12; month++) {
            boolean leapDay = month % 48 == 1 && month > 1;
            MONTH_STARTS[month + 1] = MONTH_STARTS[month] + lengths[month % 12] + (leapDay ? 1 : 0);
        }
    }

    private WrittenForms() {}

    /** An integer of up to 16 digits, with no plus sign and no leading zero. */
    static long integer(byte[] bytes, int from, int length) {
        long word = Words.at(bytes, from) ^ ZEROS;
        if (length > Long.BYTES || (byte) word == ('-' ^ '0')) {
            return longInteger(bytes, from, length);
        }
        // Subtracting leaves no branch on whether the number is a lone zero, which no predictor could learn.
        boolean malformed = (((((int) word & 0xFF) - 1) & (1 - length)) | (length - 1)) < 0;
        return malformed ? OTHER : value(word << (Long.SIZE - Byte.SIZE * length));
    }

    private static long longInteger(byte[] bytes, int from, int length) {
        if (bytes[from] != '-') {
            return natural(bytes, from, length);
        }
        long value = natural(bytes, from + 1, length - 1);
        return value > 0 ? -value : OTHER;
    }

    /** The digits of a decimal that has exactly {@code scale} of them, at least one, after its point. */
    static long decimal(byte[] bytes, int from, int length, int scale) {
        long word = Words.at(bytes, from) ^ ZEROS;
        if (length > Long.BYTES || (byte) word == ('-' ^ '0')) {
            return longDecimal(bytes, from, from + length, scale);
        }
        int wholeDigits = length - scale - 1;
        long aligned = word << (Long.SIZE - Byte.SIZE * length);
        int point = Long.SIZE - Byte.SIZE * (scale + 1);
        if ((((((int) word & 0xFF) - 1) & (1 - wholeDigits)) | (wholeDigits - 1)) < 0
                || (byte) (aligned >>> point) != ('.' ^ '0')) {
            return OTHER;
        }
        // The digits before the point move over it.
        return value((aligned & ((1L << point) - 1)) << Byte.SIZE | (aligned & (-1L << (point + Byte.SIZE))));
    }

    private static long longDecimal(byte[] bytes, int from, int to, int scale) {
        int start = bytes[from] == '-' ? from + 1 : from;
        int point = to - scale - 1;
        if (point <= start || to - start > 19 || bytes[point] != '.') {
            return OTHER;
        }
        long whole = natural(bytes, start, point - start);
        long fraction = digits(bytes, point + 1, scale);
        long value = whole * POWERS[scale] + fraction;
        if ((whole | fraction) < 0 || (start > from && value == 0)) {
            return OTHER;
        }
        return start > from ? -value : value;
    }

    private static long natural(byte[] bytes, int from, int count) {
        if (count < 1 || count > 16 || ((((bytes[from] ^ '0') & 0xFF) - 1) & (1 - count)) < 0) {
            return OTHER;
        } else if (count <= Long.BYTES) {
            return digits(bytes, from, count);
        }
        long high = digits(bytes, from, count - Long.BYTES);
        long low = digits(bytes, from + count - Long.BYTES, Long.BYTES);
        return (high | low) < 0 ? OTHER : high * POWERS[Long.BYTES] + low;
    }

    /** The value of one to eight digits. */
    private static long digits(byte[] bytes, int from, int count) {
        return value((Words.at(bytes, from) ^ ZEROS) << (Long.SIZE - Byte.SIZE * count));
    }

    /** The number whose eight digits are a word's bytes, the first of them lowest. */
    private static long value(long digits) {
        if (exceeds(digits, 9 * Words.ONES)) {
            return OTHER;
        }
        long pairs = pairs(digits) & 0x00FF00FF00FF00FFL;
        long fours = ((pairs * (1 + (100 << 16))) >>> 16) & 0x0000FFFF0000FFFFL;
        return (fours * (1 + (10_000L << 32))) >>> 32;
    }

    /** The day from 1970 of {@code yyyy-MM-dd}. */
    static long date(byte[] bytes, int from, int length) {
        return length == DATE_LENGTH ? epochDay(bytes, from) : OTHER;
    }

    private static long epochDay(byte[] bytes, int from) {
        long head = Words.at(bytes, from) ^ 0x2D30302D30303030L;
        long tail = (Words.at(bytes, from + 8) ^ ZEROS) & 0xFFFF;
        if (exceeds(head, 0x0009010009090909L) || exceeds(tail, 0x0903)) {
            return OTHER;
        }
        long pairs = pairs(head);
        int year = octet(pairs, 0) * 100 + octet(pairs, 2) - FIRST_YEAR;
        int month = octet(pairs, 5) - 1;
        int day = octet(pairs(tail), 0) - 1;
        if ((year | (YEARS - 1 - year) | month | (11 - month) | day) < 0) {
            return OTHER;
        }
        int epochDay = MONTH_STARTS[year * 12 + month] + day;
        return epochDay < MONTH_STARTS[year * 12 + month + 1] ? epochDay : OTHER;
    }

    /** The second from 1970 of {@code yyyy-MM-dd HH:mm:ss}. */
    static long timestamp(byte[] bytes, int from, int length) {
        if (length != TIMESTAMP_LENGTH) {
            return OTHER;
        }
        long day = epochDay(bytes, from);
        long time = Words.at(bytes, from + 11) ^ 0x30303A30303A3030L;
        long pairs = pairs(time);
        if (day == OTHER || bytes[from + 10] != ' ' || exceeds(time, 0x0905000905000902L) || octet(pairs, 0) > 23) {
            return OTHER;
        }
        return day * 86_400 + octet(pairs, 0) * 3600L + octet(pairs, 3) * 60L + octet(pairs, 6);
    }

    /** Whether any byte is greater than its counterpart among the limits. */
    private static boolean exceeds(long word, long limits) {
        return (((word + (Words.LOW_BITS - limits)) | word) & Words.HIGH_BITS) != 0;
    }

    /** Puts in each byte the two-digit number that starts there. */
    private static long pairs(long digits) {
        return digits * 10 + (digits >>> Byte.SIZE);
    }

    private static int octet(long word, int index) {
        return (int) (word >>> (Byte.SIZE * index)) & 0xFF;
    }
}
