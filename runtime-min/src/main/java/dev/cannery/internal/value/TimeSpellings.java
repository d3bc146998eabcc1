package dev.cannery.internal.value;

import dev.cannery.api.data.BadRowException;
import dev.cannery.api.data.Kind;
import dev.cannery.api.data.Type;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.Locale;

/** Reads the spellings of dates and times that need no pattern, because each can mean only one thing. */
final class TimeSpellings {
    private static final String[] MONTHS = {
        "january",
        "february",
        "march",
        "april",
        "may",
        "june",
        "july",
        "august",
        "september",
        "october",
        "november",
        "december"
    };

    private final String text;
    private final Type type;
    private int at;

    private TimeSpellings(String text, Type type) {
        this.text = text;
        this.type = type.nullable();
    }

    static Moment parse(String text, Type type) {
        TimeSpellings spelling = new TimeSpellings(text, type);
        try {
            return spelling.moment();
        } catch (DateTimeException e) {
            throw new BadRowException("expected " + type.nullable() + ", but there is no such day or time", text);
        }
    }

    private Moment moment() {
        LocalDate date = type.kind() == Kind.TIME ? null : date();
        if (date != null) {
            if (at == text.length()) {
                return new Moment(date, null, null);
            }
            take(',');
            require(take('T') || take('t') || spaces());
        }
        LocalTime time = time();
        ZoneOffset offset = at == text.length() ? null : offset();
        require(at == text.length());
        return new Moment(date, time, offset);
    }

    private LocalDate date() {
        if (!isDigit()) {
            int month = month();
            require(spaces());
            int day = number(1, 2);
            boolean comma = take(',');
            require(spaces() || comma);
            return LocalDate.of(number(4, 4), month, day);
        }
        int first = number(1, 4);
        boolean yearFirst = at == 4;
        char separator = at < text.length() ? text.charAt(at++) : '?';
        require("-/. ".indexOf(separator) >= 0);
        boolean named = !isDigit();
        int second = named ? month() : number(1, 2);
        require(take(separator) && (named || separator != ' '));
        if (yearFirst) {
            return LocalDate.of(first, second, number(1, 2));
        }
        int year = number(4, 4);
        if (!named && separator != '.') {
            throw new BadRowException(
                    "expected " + type + ", but either the day or the month could be first; set " + option()
                            + ", such as MM" + separator + "dd" + separator + "yyyy"
                            + (type.kind() == Kind.DATE ? "" : " HH:mm:ss"),
                    text);
        }
        return LocalDate.of(year, second, first);
    }

    private int month() {
        String word = word();
        for (int i = 0; i < MONTHS.length; i++) {
            if (word.length() >= 3 && MONTHS[i].startsWith(word)) {
                return i + 1;
            }
        }
        throw unknown();
    }

    private LocalTime time() {
        int hour = number(1, 2);
        require(take(':'));
        int minute = number(2, 2);
        int second = 0;
        int nano = 0;
        if (take(':')) {
            second = number(2, 2);
            nano = take('.') || take(',') ? fraction() : 0;
        }
        spaces();
        int before = at;
        String half = word();
        if (half.equals("am") || half.equals("pm")) {
            require(hour >= 1 && hour <= 12);
            hour = hour % 12 + (half.equals("pm") ? 12 : 0);
            spaces();
        } else {
            at = before;
        }
        return LocalTime.of(hour, minute, second, nano);
    }

    private int fraction() {
        require(isDigit());
        int nano = 0;
        for (int weight = 100_000_000; isDigit(); weight /= 10) {
            int digit = text.charAt(at++) - '0';
            if (weight == 0 && digit != 0) {
                throw new BadRowException("expected " + type + ", which holds nothing finer than nanoseconds", text);
            }
            nano += digit * weight;
        }
        return nano;
    }

    private ZoneOffset offset() {
        String name = word();
        require(name.isEmpty() || name.equals("z") || name.equals("utc") || name.equals("gmt"));
        if (at == text.length()) {
            return ZoneOffset.UTC;
        }
        int sign = take('-') ? -1 : 1;
        require(sign < 0 || take('+'));
        int hours = number(2, 2);
        int minutes = take(':') || isDigit() ? number(2, 2) : 0;
        int seconds = take(':') ? number(2, 2) : 0;
        return ZoneOffset.ofHoursMinutesSeconds(sign * hours, sign * minutes, sign * seconds);
    }

    private int number(int fewestDigits, int mostDigits) {
        int start = at;
        int value = 0;
        while (at - start < mostDigits && isDigit()) {
            value = value * 10 + text.charAt(at++) - '0';
        }
        require(at - start >= fewestDigits);
        return value;
    }

    private String word() {
        int start = at;
        while (at < text.length() && Character.isLetter(text.charAt(at))) {
            at++;
        }
        return text.substring(start, at).toLowerCase(Locale.ROOT);
    }

    private boolean isDigit() {
        return at < text.length() && text.charAt(at) >= '0' && text.charAt(at) <= '9';
    }

    private boolean take(char expected) {
        boolean found = at < text.length() && text.charAt(at) == expected;
        at += found ? 1 : 0;
        return found;
    }

    private boolean spaces() {
        int start = at;
        while (at < text.length() && text.charAt(at) == ' ') {
            at++;
        }
        return at > start;
    }

    private void require(boolean condition) {
        if (!condition) {
            throw unknown();
        }
    }

    private BadRowException unknown() {
        String example =
                type.kind() == Kind.DATE ? "2024-03-05" : type.kind() == Kind.TIME ? "14:30:00" : "2024-03-05 14:30:00";
        return new BadRowException(
                "expected " + type + ", such as " + example + " (for another form, set " + option() + ")", text);
    }

    private String option() {
        return type.kind() == Kind.DATE ? "date_format" : type.kind() == Kind.TIME ? "formats" : "timestamp_format";
    }
}
