package dev.cannery.cdc.internal.mysql;

import dev.cannery.jdbc.api.Fetched;
import java.nio.ByteBuffer;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.YearMonth;
import java.time.ZoneOffset;

/** Dates and times in the log. One that does not exist becomes text, which passes through no calendar, so that even 2024-00-10 stays itself. */
final class LoggedTimes {
    private static final int[] MICROS_PER_UNIT = {0, 10_000, 100, 1};

    private LoggedTimes() {}

    /** @param parsed whether the driver gives a valid date and time as a {@link LocalDateTime}, rather than as text */
    static Object decode(ColumnLayout stored, ByteBuffer in, boolean parsed) {
        int fractionBytes = (stored.scale() + 1) / 2;
        switch (stored.form()) {
            case DATE -> {
                long packed = Wire.little(in, 3);
                int year = (int) packed >> 9;
                int month = (int) (packed >> 5) & 15;
                int day = (int) packed & 31;
                return exists(year, month, day) ? LocalDate.of(year, month, day) : unlessZero(date(year, month, day));
            }
            case TIME -> {
                // The whole value is one signed number, of which the fraction is the lowest part.
                int bits = Byte.SIZE * fractionBytes;
                long signed = Wire.big(in, 3 + fractionBytes) - (0x800000L << bits);
                long whole = Math.abs(signed) >> bits;
                long micros = (Math.abs(signed) & ((1L << bits) - 1)) * MICROS_PER_UNIT[fractionBytes];
                return (signed < 0 ? "-" : "")
                        + time(whole >> 12, (whole >> 6) & 63, whole & 63)
                        + fraction(micros, stored);
            }
            case OLD_TIME -> {
                long signed = Wire.little(in, 3) << 40 >> 40;
                long digits = Math.abs(signed);
                return (signed < 0 ? "-" : "") + time(digits / 10_000, digits / 100 % 100, digits % 100);
            }
            case DATETIME -> {
                long packed = Wire.big(in, 5) - 0x8000000000L;
                long months = packed >> 22;
                long[] parts = {
                    months / 13, months % 13, (packed >> 17) & 31, (packed >> 12) & 31, (packed >> 6) & 63, packed & 63
                };
                return dateTime(parts, Wire.big(in, fractionBytes) * MICROS_PER_UNIT[fractionBytes], stored, parsed);
            }
            case OLD_DATETIME -> {
                long digits = Wire.little(in, 8);
                long[] parts = new long[6];
                for (int i = 5; i > 0; i--, digits /= 100) {
                    parts[i] = digits % 100;
                }
                parts[0] = digits;
                return dateTime(parts, 0, stored, parsed);
            }
            default -> {
                long seconds = stored.form() == ColumnLayout.Form.TIMESTAMP ? Wire.big(in, 4) : Wire.little(in, 4);
                long micros = Wire.big(in, fractionBytes) * MICROS_PER_UNIT[fractionBytes];
                LocalDateTime utc = LocalDateTime.ofEpochSecond(seconds, 0, ZoneOffset.UTC);
                long[] parts = {
                    utc.getYear(),
                    utc.getMonthValue(),
                    utc.getDayOfMonth(),
                    utc.getHour(),
                    utc.getMinute(),
                    utc.getSecond()
                };
                return dateTime(seconds == 0 && micros == 0 ? new long[6] : parts, micros, stored, parsed);
            }
        }
    }

    private static Object dateTime(long[] parts, long micros, ColumnLayout stored, boolean parsed) {
        if (parsed && exists((int) parts[0], (int) parts[1], (int) parts[2])) {
            return LocalDateTime.of(
                    (int) parts[0],
                    (int) parts[1],
                    (int) parts[2],
                    (int) parts[3],
                    (int) parts[4],
                    (int) parts[5],
                    (int) micros * 1000);
        }
        return unlessZero(date(parts[0], parts[1], parts[2]) + " " + time(parts[3], parts[4], parts[5])
                + fraction(micros, stored));
    }

    private static boolean exists(int year, int month, int day) {
        return year > 0 && month > 0 && YearMonth.of(year, month).isValidDay(day);
    }

    private static Object unlessZero(String text) {
        return text.startsWith("0000-00-00") ? new Fetched.ZeroDate(text) : text;
    }

    private static String date(long year, long month, long day) {
        return padded(year, 4) + "-" + padded(month, 2) + "-" + padded(day, 2);
    }

    private static String time(long hour, long minute, long second) {
        return padded(hour, 2) + ":" + padded(minute, 2) + ":" + padded(second, 2);
    }

    private static String fraction(long micros, ColumnLayout stored) {
        return stored.scale() == 0 ? "" : "." + padded(micros, 6).substring(0, stored.scale());
    }

    private static String padded(long number, int digits) {
        String text = Long.toString(number);
        return "0".repeat(Math.max(0, digits - text.length())) + text;
    }
}
