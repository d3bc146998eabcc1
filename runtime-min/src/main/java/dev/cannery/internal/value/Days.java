package dev.cannery.internal.value;

/**
 * The Gregorian calendar on days since 1970, for the years 1 to 9999. A <em>date</em> is a year, a month and a day in one
 * {@code int}, which {@link #year}, {@link #month} and {@link #day} take apart.
 */
public final class Days {
    public static final int SECONDS = 86_400;
    public static final int LAST_YEAR = 9999;

    private static final long FIRST_SECOND = -62_135_596_800L;
    private static final long LAST_SECOND = 253_402_300_799L;
    private static final int FROM_MARCH_OF_YEAR_ZERO_TO_1970 = 719_468;
    private static final int PER_400_YEARS = 146_097;
    private static final int PER_4_YEARS = 1461;

    private Days() {}

    /** Whether a second since 1970 lies in the years 1 to 9999. */
    public static boolean holds(long epochSecond) {
        return epochSecond >= FIRST_SECOND && epochSecond <= LAST_SECOND;
    }

    /** The day in which a second since 1970 lies. */
    public static int ofSecond(long epochSecond) {
        return (int) Math.floorDiv(epochSecond, SECONDS);
    }

    /**
     * Counts years from March, so that the leap day is a year's last. Each division is a multiplication and a shift, which is exact
     * in these years, and spares the JIT's correction for a sign.
     */
    public static int date(int epochDay) {
        long quarterDays = 4L * (epochDay + FROM_MARCH_OF_YEAR_ZERO_TO_1970) + 3;
        long century = (quarterDays * (1 + (1L << 44) / PER_400_YEARS)) >>> 44;
        long ofCentury = (quarterDays - century * PER_400_YEARS) | 3;
        long years = (ofCentury * (1 + (1L << 32) / PER_4_YEARS)) >>> 32;
        int dayOfYear = (int) (ofCentury - years * PER_4_YEARS) >>> 2;
        // Five months have 153 days, so a day is 2,141 65,536ths of a month. March is the third.
        int months = 2141 * dayOfYear + 197_913;
        int nextYear = (305 - dayOfYear) >>> 31;
        int day = (((months & 0xFFFF) * (1 + (1 << 26) / 2141)) >>> 26) + 1;
        return (((int) (century * 100 + years) + nextYear) << 9) | (((months >>> 16) - 12 * nextYear) << 5) | day;
    }

    public static int year(int date) {
        return date >> 9;
    }

    public static int month(int date) {
        return (date >> 5) & 15;
    }

    public static int day(int date) {
        return date & 31;
    }

    /** The days from 1970 to a day that exists. */
    public static int of(int year, int month, int day) {
        int lastYear = (month - 3) >>> 31;
        int years = year - lastYear;
        int dayOfYear = (153 * (month - 3 + 12 * lastYear) + 2) / 5 + day - 1;
        return years * 365 + years / 4 - years / 100 + years / 400 + dayOfYear - FROM_MARCH_OF_YEAR_ZERO_TO_1970;
    }

    public static boolean exists(int year, int month, int day) {
        return year >= 1 && year <= LAST_YEAR && month >= 1 && month <= 12 && day >= 1 && day <= inMonth(year, month);
    }

    public static int inMonth(int year, int month) {
        if (month == 2) {
            return (year & (year % 100 == 0 ? 15 : 3)) == 0 ? 29 : 28;
        }
        return 30 + ((month + (month >> 3)) & 1);
    }

    /** From 1 for Monday to 7 for Sunday. */
    public static int ofWeek(int epochDay) {
        return Math.floorMod(epochDay + 3, 7) + 1;
    }

    /** From 1 to 366. */
    public static int ofYear(int epochDay) {
        return epochDay - of(year(date(epochDay)), 1, 1) + 1;
    }

    /** The Thursday of a day's week, whose year is that of the week in ISO 8601. */
    public static int thursday(int epochDay) {
        return epochDay + 4 - ofWeek(epochDay);
    }
}
