package dev.cannery.internal.value;

import dev.cannery.api.data.Buffer;
import dev.cannery.api.data.Kind;
import dev.cannery.api.data.TimestampCell;

/** Writes dates and times in their ISO form. */
final class Times {

    /** {@code 0000-00-} and {@code 00:00:00} as words, and the places of the latter's tens. */
    private static final long BLANK_DATE = 0x2D30302D30303030L;

    private static final long BLANK_TIME = 0x30303A30303A3030L;
    private static final long TIME_TENS = 0x000F00000F00000FL;

    private Times() {}

    static void writeDate(int epochDay, Buffer out) {
        int date = Days.date(epochDay);
        long monthAndDay = Digits.four(Days.month(date) * 100 + Days.day(date));
        byte[] bytes = out.reserve(2 * Long.BYTES);
        int at = out.length();
        Words.set(bytes, at, (Digits.four(Days.year(date)) | (monthAndDay & 0xFFFF) << 40) + BLANK_DATE);
        Words.set(bytes, at + Long.BYTES, (monthAndDay >>> 16) + BLANK_TIME);
        out.setLength(at + 10);
    }

    static void writeTime(int secondOfDay, int nano, Buffer out) {
        long pairs = (secondOfDay / 3600L) | ((secondOfDay / 60 % 60L) << 24) | ((secondOfDay % 60L) << 48);
        Words.set(out.reserve(Long.BYTES), out.length(), Digits.split(pairs, TIME_TENS) + BLANK_TIME);
        out.setLength(out.length() + Long.BYTES);
        if (nano != 0) {
            writeFraction(nano, out);
        }
    }

    private static void writeFraction(int nano, Buffer out) {
        out.append('.');
        Digits.writePadded(nano, 9, out);
        while (out.array()[out.length() - 1] == '0') {
            out.setLength(out.length() - 1);
        }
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
