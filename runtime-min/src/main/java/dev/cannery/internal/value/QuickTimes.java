package dev.cannery.internal.value;

import dev.cannery.api.data.DateCell;
import dev.cannery.api.data.Kind;
import dev.cannery.api.data.TimeCell;
import dev.cannery.api.data.TimestampCell;

/** Reads dates and times in their ISO form. Each method returns false, and sets nothing, if it meets anything else. */
final class QuickTimes {
    private static final int DATE_LENGTH = 10;
    private static final int TIME_LENGTH = 8;
    private static final int OFFSET_LENGTH = 6;
    private static final int NO_DAY = Integer.MIN_VALUE;
    private static final long NANOS_PER_SECOND = 1_000_000_000;
    private static final int[] DAYS_BEFORE_MONTH = {0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334, 365};
    private static final int DAYS_FROM_YEAR_ONE_TO_1970 = 719_162;

    private QuickTimes() {}

    static boolean parseDate(byte[] bytes, int from, int to, DateCell into) {
        int day = to - from == DATE_LENGTH ? epochDay(bytes, from) : NO_DAY;
        if (day == NO_DAY) {
            return false;
        }
        into.setEpochDay(day);
        return true;
    }

    static boolean parseTime(byte[] bytes, int from, int to, TimeCell into) {
        if (to - from < TIME_LENGTH) {
            return false;
        }
        int second = secondOfDay(bytes, from);
        int nano = fraction(bytes, from + TIME_LENGTH, to);
        if ((second | nano) < 0) {
            return false;
        }
        into.setNanoOfDay(second * NANOS_PER_SECOND + nano);
        return true;
    }

    /** An instant without an offset is in the zone {@code home}. */
    static boolean parseTimestamp(byte[] bytes, int from, int to, Zone home, TimestampCell into) {
        int time = from + DATE_LENGTH + 1;
        if (to - time < TIME_LENGTH || (bytes[time - 1] != 'T' && bytes[time - 1] != ' ')) {
            return false;
        }
        int end = to - time == TIME_LENGTH ? to : offsetStart(bytes, time + TIME_LENGTH, to);
        int day = epochDay(bytes, from);
        int second = secondOfDay(bytes, time);
        int nano = fraction(bytes, time + TIME_LENGTH, end);
        if (day == NO_DAY || (second | nano) < 0) {
            return false;
        } else if (into.type().kind() == Kind.TIMESTAMP_TZ) {
            return setInstant((long) day * Days.SECONDS + second, nano, bytes, end, to, home, into);
        }
        return to - end <= 1 && set((long) day * Days.SECONDS + second, nano, into);
    }

    /** Where a {@code Z} or an offset such as {@code +02:00} starts at the end of a text, or else its end. */
    private static int offsetStart(byte[] bytes, int from, int to) {
        int start = to - OFFSET_LENGTH;
        return bytes[to - 1] == 'Z'
                ? to - 1
                : start >= from && (bytes[start] == '+' || bytes[start] == '-') ? start : to;
    }

    private static boolean setInstant(
            long local, int nano, byte[] bytes, int offset, int to, Zone home, TimestampCell into) {
        if (to - offset != OFFSET_LENGTH) {
            return set(offset == to ? home.instant(local) : local, nano, into);
        }
        int hours = pair(bytes, offset + 1);
        int minutes = pair(bytes, offset + 4);
        int seconds = (hours * 60 + minutes) * (bytes[offset] == '-' ? -60 : 60);
        return (hours | minutes) >= 0
                && hours < 18
                && minutes < 60
                && bytes[offset + 3] == ':'
                && set(local - seconds, nano, into);
    }

    /** Sets a timestamp, if it is one of the years 1 to 9999. */
    static boolean set(long epochSecond, int nano, TimestampCell into) {
        if (!Days.holds(epochSecond)) {
            return false;
        }
        into.set(epochSecond, nano);
        return true;
    }

    private static int epochDay(byte[] bytes, int at) {
        int century = pair(bytes, at);
        int yearOfCentury = pair(bytes, at + 2);
        int month = pair(bytes, at + 5);
        int day = pair(bytes, at + 8);
        int past = century * 100 + yearOfCentury - 1;
        if ((century | yearOfCentury | past | (month - 1) | (day - 1)) < 0
                || month > 12
                || bytes[at + 4] != '-'
                || bytes[at + 7] != '-') {
            return NO_DAY;
        }
        int leap = ((yearOfCentury == 0 ? century : yearOfCentury) & 3) == 0 ? 1 : 0;
        int before = DAYS_BEFORE_MONTH[month - 1];
        if (day > DAYS_BEFORE_MONTH[month] - before + (month == 2 ? leap : 0)) {
            return NO_DAY;
        }
        int dayOfYear = before + (month > 2 ? leap : 0) + day - 1;
        return past * 365 + past / 4 - past / 100 + past / 400 + dayOfYear - DAYS_FROM_YEAR_ONE_TO_1970;
    }

    private static int secondOfDay(byte[] bytes, int at) {
        int hour = pair(bytes, at);
        int minute = pair(bytes, at + 3);
        int second = pair(bytes, at + 6);
        boolean valid = (hour | minute | second) >= 0 && hour < 24 && minute < 60 && second < 60;
        return valid && bytes[at + 2] == ':' && bytes[at + 5] == ':' ? hour * 3600 + minute * 60 + second : -1;
    }

    private static int fraction(byte[] bytes, int from, int to) {
        if (from == to) {
            return 0;
        }
        int count = to - from - 1;
        if (bytes[from] != '.' || count < 1 || count > 9) {
            return -1;
        }
        int value = 0;
        for (int i = from + 1; i < to; i++) {
            int digit = bytes[i] - '0';
            if (digit < 0 || digit > 9) {
                return -1;
            }
            value = value * 10 + digit;
        }
        return value * (int) Digits.POWERS[9 - count];
    }

    /** Two digits, or -1. */
    private static int pair(byte[] bytes, int at) {
        int tens = bytes[at] - '0';
        int ones = bytes[at + 1] - '0';
        return (tens | ones | (9 - tens) | (9 - ones)) < 0 ? -1 : tens * 10 + ones;
    }
}
