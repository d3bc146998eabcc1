package dev.cannery.internal.value;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.cannery.api.data.TextCell;

/** Writes a time by {@link TimeSteps}. Immutable. */
final class StepWriter {
    /** The day of a value that is only a time of day. */
    static final int NO_DAY = Integer.MIN_VALUE;

    /** The most bytes that one step writes. */
    private static final int LONGEST_STEP = 9;

    private final byte[] steps;
    private final boolean needsDay;
    private final boolean saysUtc;

    StepWriter(String table) {
        steps = table.getBytes(ISO_8859_1);
        boolean day = false;
        for (int i = 0; i < steps.length; i += 2) {
            day |= "yMdEXxZ".indexOf(steps[i]) >= 0;
        }
        needsDay = day;
        saysUtc = steps.length > 0 && steps[0] == TimeSteps.IN_UTC;
    }

    /** Writes what a clock with this offset shows. Returns false, and sets nothing, for what is left to java.time. */
    boolean write(int epochDay, int secondOfDay, int nano, int offset, TextCell result) {
        boolean fits = epochDay == NO_DAY ? !needsDay : Days.holds((long) epochDay * Days.SECONDS);
        if (steps.length == 0 || !fits || (offset != 0 && (saysUtc || offset % 60 != 0))) {
            return false;
        }
        byte[] text = result.buffer(LONGEST_STEP * steps.length / 2);
        int date = needsDay ? Days.date(epochDay) : 0;
        int at = 0;
        for (int i = 0; i < steps.length; i += 2) {
            if (steps[i] == TimeSteps.TEXT) {
                text[at++] = steps[i + 1];
                continue;
            }
            int count = steps[i + 1] - '0';
            int number = number(steps[i], count, date, secondOfDay, nano);
            if (number >= 0) {
                at = digits(number, count, text, at);

            } else if (steps[i] == 'M') {
                at = name(TimeNames.MONTHS[Days.month(date) - 1], count, text, at);
            } else if (steps[i] == 'E') {
                at = name(TimeNames.WEEKDAYS[Days.ofWeek(epochDay) - 1], count, text, at);
            } else if (steps[i] == 'a') {
                at = name(TimeNames.HALF_DAYS[secondOfDay / (Days.SECONDS / 2)], count, text, at);
            } else if (steps[i] != TimeSteps.IN_UTC) {
                at = offset(steps[i], count, offset, text, at);
            }
        }
        result.view(text, 0, at);
        return true;
    }

    /** The number that a step writes, or -1 if it writes something else. */
    private static int number(int letter, int count, int date, int secondOfDay, int nano) {
        return switch (letter) {
            case 'y' -> count == 2 ? Days.year(date) % 100 : Days.year(date);
            case 'M' -> count <= 2 ? Days.month(date) : -1;
            case 'd' -> Days.day(date);
            case 'H' -> secondOfDay / 3600;
            case 'h' -> (secondOfDay / 3600 + 11) % 12 + 1;
            case 'm' -> secondOfDay / 60 % 60;
            case 's' -> secondOfDay % 60;
            case 'S' -> nano / (int) Digits.POWERS[9 - count];
            default -> -1;
        };
    }

    private static int digits(int number, int fewest, byte[] text, int from) {
        if (fewest == 2 && number < 100) {
            text[from] = (byte) ('0' + number / 10);
            text[from + 1] = (byte) ('0' + number % 10);
            return from + 2;
        }
        int count = fewest;
        while (number >= Digits.POWERS[count]) {
            count++;
        }
        for (int at = from + count - 1, rest = number; at >= from; at--, rest /= 10) {
            text[at] = (byte) ('0' + rest % 10);
        }
        return from + count;
    }

    private static int name(byte[] name, int count, byte[] text, int at) {
        int length = count > TimeNames.SHORT ? name.length : Math.min(name.length, TimeNames.SHORT);
        System.arraycopy(name, 0, text, at, length);
        return at + length;
    }

    private static int offset(int letter, int count, int seconds, byte[] text, int from) {
        if (letter == 'X' && seconds == 0) {
            text[from] = 'Z';
            return from + 1;
        }
        text[from] = (byte) (seconds < 0 ? '-' : '+');
        int at = digits(Math.abs(seconds) / 3600, 2, text, from + 1);
        if (letter != 'Z' && count == 3) {
            text[at++] = ':';
        }
        return digits(Math.abs(seconds) / 60 % 60, 2, text, at);
    }
}
