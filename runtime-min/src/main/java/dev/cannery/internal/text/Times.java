package dev.cannery.internal.text;

import dev.cannery.api.data.Kind;
import dev.cannery.api.data.TimestampCell;

/** Writes dates and times in their ISO form. */
final class Times {
    private static final int DAYS_FROM_MARCH_OF_YEAR_ZERO_TO_1970 = 719_468;
    private static final int DAYS_PER_400_YEARS = 146_097;

    private Times() {}

    /** Counts years from March, so that the leap day is a year's last. */
    static void writeDate(int epochDay, Buffer out) {
        int quarterDays = 4 * (epochDay + DAYS_FROM_MARCH_OF_YEAR_ZERO_TO_1970) + 3;
        int century = quarterDays / DAYS_PER_400_YEARS;
        int ofCentury = (quarterDays % DAYS_PER_400_YEARS) | 3;
        int dayOfYear = ofCentury % 1461 / 4;
        int fromMarch = (5 * dayOfYear + 2) / 153;
        int year = century * 100 + ofCentury / 1461 + (fromMarch < 10 ? 0 : 1);
        byte[] bytes = out.reserve(10);
        int at = out.length();
        Digits.pair(year / 100, bytes, at);
        Digits.pair(year % 100, bytes, at + 2);
        bytes[at + 4] = '-';
        Digits.pair(fromMarch < 10 ? fromMarch + 3 : fromMarch - 9, bytes, at + 5);
        bytes[at + 7] = '-';
        Digits.pair(dayOfYear - (153 * fromMarch + 2) / 5 + 1, bytes, at + 8);
        out.setLength(at + 10);
    }

    static void writeTime(int secondOfDay, int nano, Buffer out) {
        byte[] bytes = out.reserve(18);
        int at = out.length();
        Digits.pair(secondOfDay / 3600, bytes, at);
        bytes[at + 2] = ':';
        Digits.pair(secondOfDay / 60 % 60, bytes, at + 3);
        bytes[at + 5] = ':';
        Digits.pair(secondOfDay % 60, bytes, at + 6);
        int end = at + 8;
        if (nano != 0) {
            bytes[end] = '.';
            Digits.fill(nano, bytes, end + 1, 9);
            end += 10;
            while (bytes[end - 1] == '0') {
                end--;
            }
        }
        out.setLength(end);
    }

    static void writeTimestamp(TimestampCell cell, char separator, Buffer out) {
        int day = (int) Math.floorDiv(cell.epochSecond(), 86_400L);
        writeDate(day, out);
        out.append(separator);
        writeTime((int) (cell.epochSecond() - day * 86_400L), cell.nano(), out);
        if (cell.type().kind() == Kind.TIMESTAMP_TZ) {
            out.append('Z');
        }
    }
}
