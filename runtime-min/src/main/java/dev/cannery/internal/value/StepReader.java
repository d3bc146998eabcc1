package dev.cannery.internal.value;

import dev.cannery.api.data.Cell;
import dev.cannery.api.data.DateCell;
import dev.cannery.api.data.Kind;
import dev.cannery.api.data.TimeCell;
import dev.cannery.api.data.TimestampCell;
import org.jspecify.annotations.Nullable;

/**
 * Reads a time by {@link TimeSteps}, for one thread. It takes only the ordinary spellings of times that exist; the others,
 * and all that is to be said about them, are left to a {@link PatternReader}.
 */
public final class StepReader {
    private static final int ABSENT = Integer.MIN_VALUE;
    private static final int LARGEST_OFFSET_MINUTES = 18 * 60;

    /** The value of each field, by its letter. Any offset is under {@code X}, in seconds. */
    private final int[] fields = new int['z' + 1];

    private byte[] text = {};
    private int at;
    private int end;

    /** Whether the whole text follows the steps. A year of two digits is one of the hundred from {@code firstYear} on. */
    boolean read(byte[] steps, @Nullable Integer firstYear, byte[] bytes, int from, int to) {
        if (text != bytes) { // Skipping the store skips the collector's write barrier.
            text = bytes;
        }
        at = from;
        end = to;
        fields['y'] = fields['E'] = fields['H'] = fields['h'] = fields['X'] = ABSENT;
        fields['m'] = fields['s'] = fields['S'] = 0;
        for (int i = 0; i < steps.length; i += 2) {
            int letter = steps[i];
            int value = letter == TimeSteps.TEXT
                    ? (take(steps[i + 1]) ? 0 : ABSENT)
                    : field(letter, steps[i + 1] - '0', firstYear);
            if (value == ABSENT) {
                return false;
            }
            fields[letter == 'x' || letter == 'Z' || letter == TimeSteps.IN_UTC ? 'X' : letter] = value;
        }
        return at == end && steps.length > 0;
    }

    private int field(int letter, int count, @Nullable Integer firstYear) {
        return switch (letter) {
            case 'y' -> count == 2 ? century(number(2, 2), firstYear) : number(count, count);
            case 'M' -> count <= 2 ? number(count, 2) : name(TimeNames.MONTHS, count);
            case 'E' -> name(TimeNames.WEEKDAYS, count);
            case 'a' -> name(TimeNames.HALF_DAYS, count);
            case 'S' -> fraction(count);
            case 'X', 'x', 'Z' -> letter == 'X' && take('Z') ? 0 : offset(letter != 'Z' && count == 3);
            case TimeSteps.IN_UTC -> 0;
            default -> number(count, 2);
        };
    }

    private boolean take(int unit) {
        boolean found = at < end && text[at] == unit;
        at += found ? 1 : 0;
        return found;
    }

    private int number(int fewestDigits, int mostDigits) {
        int start = at;
        int next = start;
        int value = 0;
        for (int last = Math.min(end, start + mostDigits);
                next < last && text[next] >= '0' && text[next] <= '9';
                next++) {
            value = value * 10 + text[next] - '0';
        }
        at = next;
        return next - start < fewestDigits ? ABSENT : value;
    }

    private static int century(int twoDigits, @Nullable Integer firstYear) {
        int first = firstYear == null ? PatternReader.POSIX_FIRST_YEAR : firstYear;
        int year = first + Math.floorMod(twoDigits - first, 100);
        return twoDigits == ABSENT || (firstYear == null && year >= PatternReader.EXCEL_FIRST_YEAR + 100)
                ? ABSENT
                : year;
    }

    private int fraction(int count) {
        int start = at;
        int digits = count == 0 ? number(1, 9) : number(count, count);
        return digits == ABSENT ? ABSENT : digits * (int) Digits.POWERS[9 - (at - start)];
    }

    /** The number of a name, from 1, in any case. */
    private int name(byte[][] names, int count) {
        for (int i = 0; i < names.length; i++) {
            int length = count > TimeNames.SHORT ? names[i].length : Math.min(names[i].length, TimeNames.SHORT);
            int same = 0;
            while (same < length && at + same < end && (text[at + same] | 0x20) == (names[i][same] | 0x20)) {
                same++;
            }
            if (same == length) {
                at += length;
                return i + 1;
            }
        }
        return ABSENT;
    }

    private int offset(boolean colon) {
        int sign = take('+') ? 1 : take('-') ? -1 : 0;
        int hours = number(2, 2);
        int minutes = !colon || take(':') ? number(2, 2) : ABSENT;
        boolean valid =
                sign != 0 && (hours | minutes) >= 0 && minutes < 60 && hours * 60 + minutes <= LARGEST_OFFSET_MINUTES;
        return valid ? sign * (hours * 60 + minutes) * 60 : ABSENT;
    }

    /** Whether what has been read names a day or a time that does not exist. */
    boolean isImpossible() {
        return secondOfDay() < 0 || (fields['y'] != ABSENT && epochDay() == ABSENT);
    }

    /** Whether it has an offset that a time of day cannot have, or that may move it out of the years 1 to 9999. */
    boolean hasDoubtfulOffset() {
        return isShifted() && (fields['y'] <= 1 || fields['y'] == Days.LAST_YEAR);
    }

    /** Stores what has been read, as {@link Moment#store} does. Returns false, and sets nothing, where that might refuse. */
    boolean store(Cell into, Zone home) {
        int second = secondOfDay();
        if (second < 0 || (isShifted() && into.type().kind() != Kind.TIMESTAMP_TZ)) {
            return false;
        } else if (fields['y'] == ABSENT) {
            if (into instanceof TimeCell time && (fields['H'] != ABSENT || fields['h'] != ABSENT)) {
                time.setNanoOfDay(second * 1_000_000_000L + fields['S']);
                return true;
            }
            return false;
        }
        int day = epochDay();
        if (day != ABSENT && into instanceof TimestampCell timestamp) {
            long local = (long) day * Days.SECONDS + second;
            boolean atHome = fields['X'] == ABSENT && into.type().kind() == Kind.TIMESTAMP_TZ;
            return QuickTimes.set(
                    atHome ? home.instant(local) : local - (isShifted() ? fields['X'] : 0), fields['S'], timestamp);
        } else if (day != ABSENT && into instanceof DateCell date && (second | fields['S']) == 0) {
            date.setEpochDay(day);
            return true;
        }
        return false;
    }

    private boolean isShifted() {
        return fields['X'] != ABSENT && fields['X'] != 0;
    }

    /** Midnight if there is no time, and -1 if there is no such time. */
    private int secondOfDay() {
        int hour = Math.max(fields['H'], 0);
        if (fields['h'] != ABSENT) {
            hour = fields['h'] < 1 || fields['h'] > 12 ? 24 : fields['h'] % 12 + 12 * (fields['a'] - 1);
        }
        return hour < 24 && fields['m'] < 60 && fields['s'] < 60 ? hour * 3600 + fields['m'] * 60 + fields['s'] : -1;
    }

    private int epochDay() {
        if (!Days.exists(fields['y'], fields['M'], fields['d'])) {
            return ABSENT;
        }
        int day = Days.of(fields['y'], fields['M'], fields['d']);
        return fields['E'] == ABSENT || fields['E'] == Days.ofWeek(day) ? day : ABSENT;
    }
}
