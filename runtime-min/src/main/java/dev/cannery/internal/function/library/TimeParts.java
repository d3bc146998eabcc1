package dev.cannery.internal.function.library;

import dev.cannery.api.data.BadRowException;
import dev.cannery.api.data.Kind;
import dev.cannery.api.data.TimeCell;
import dev.cannery.api.data.TimestampCell;
import dev.cannery.api.data.Type;
import dev.cannery.api.function.NamedFunction;
import dev.cannery.api.plan.Doc;
import dev.cannery.internal.function.Once;
import dev.cannery.internal.function.Timestamps;
import dev.cannery.internal.function.Total;
import dev.cannery.internal.function.TypeRule;
import dev.cannery.internal.function.TypeRule.CallSite;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.format.TextStyle;
import java.time.temporal.IsoFields;
import java.util.Locale;

/** The parts of dates and times. Those of an instant are the ones in UTC. */
@Doc("Parts of dates and times")
public final class TimeParts {
    private static final int SECONDS_PER_DAY = 86_400;

    /** What EXTRACT can take. */
    public enum Part {
        MILLENNIUM,
        CENTURY,
        DECADE,
        YEAR,
        ISOYEAR,
        QUARTER,
        MONTH,
        WEEK,
        DAY,
        DOY,
        DAYOFYEAR,
        DOW,
        ISODOW,
        DAYOFWEEK,
        EPOCH,
        HOUR,
        MINUTE,
        SECOND,
        MILLISECOND,
        MICROSECOND,
        NANOSECOND
    }

    private TimeParts() {}

    static LocalDate date(TimestampCell value) {
        return LocalDate.ofEpochDay(Math.floorDiv(value.epochSecond(), SECONDS_PER_DAY));
    }

    @Once
    public static Part part(String name) {
        return Unit.named(name, Part.values());
    }

    @NamedFunction(
            name = "extract",
            doc =
                    "One part, in SQL as `EXTRACT(part FROM value)`: `MILLENNIUM`, `CENTURY`, `DECADE`, `YEAR`, `ISOYEAR`, `QUARTER`, `MONTH`, `WEEK`, `DAY`, `DOY`, `DOW` (Sunday is 0), `ISODOW` or `DAYOFWEEK` (Sunday is 7), `HOUR`, `MINUTE`, `SECOND`; the `MILLISECOND`, `MICROSECOND` or `NANOSECOND` of the second; or `EPOCH`, the whole seconds since 1970.")
    @Examples({
        "EXTRACT(DOW FROM DATE '2024-03-03') => 0",
        "EXTRACT(EPOCH FROM TIMESTAMP '2040-01-01 00:00:00') => 2208988800",
        "EXTRACT(MILLISECOND FROM TIME '10:20:30.456') => 456"
    })
    @Total
    @TypeRule("partOfValue")
    public static long extract(TimestampCell value, Part part) {
        return switch (part) {
            case MILLENNIUM -> (year(value) + 999) / 1000;
            case CENTURY -> (year(value) + 99) / 100;
            case DECADE -> year(value) / 10;
            case YEAR -> year(value);
            case ISOYEAR -> date(value).get(IsoFields.WEEK_BASED_YEAR);
            case QUARTER -> quarter(value);
            case MONTH -> month(value);
            case WEEK -> week(value);
            case DAY -> dayOfMonth(value);
            case DOY, DAYOFYEAR -> dayOfYear(value);
            case DOW -> dayOfWeek(value) % 7;
            case ISODOW, DAYOFWEEK -> dayOfWeek(value);
            case EPOCH -> value.epochSecond();
            case HOUR, MINUTE, SECOND, MILLISECOND, MICROSECOND, NANOSECOND ->
                ofClock(value.dateTime().toLocalTime(), part);
        };
    }

    public static long extract(TimeCell value, Part part) {
        return ofClock(value.get(), part);
    }

    static Type partOfValue(CallSite call) {
        if (call.type(0).kind() == Kind.TIME) {
            call.tryOut(1, () -> call.constant(1, String.class).ifPresent(name -> ofClock(LocalTime.NOON, part(name))));
        }
        return call.result();
    }

    /** A part of a time of day; one that it lacks is a bad row. */
    private static long ofClock(LocalTime time, Part part) {
        return switch (part) {
            case HOUR -> time.getHour();
            case MINUTE -> time.getMinute();
            case SECOND -> time.getSecond();
            case MILLISECOND -> time.getNano() / 1_000_000;
            case MICROSECOND -> time.getNano() / 1_000;
            case NANOSECOND -> time.getNano();
            default -> throw new BadRowException("a time of day has no " + part);
        };
    }

    @NamedFunction(name = "year", doc = "The year.")
    @Examples("YEAR(DATE '2024-03-05') => 2024")
    @Total
    public static long year(TimestampCell value) {
        return Timestamps.getFullYear(value);
    }

    @NamedFunction(name = "quarter", doc = "From 1 to 4.")
    @Examples("QUARTER(DATE '2024-04-01') => 2")
    @Total
    public static long quarter(TimestampCell value) {
        return (month(value) + 2) / 3;
    }

    @NamedFunction(name = "month", doc = "From 1 to 12.")
    @Examples("MONTH(DATE '2024-03-05') => 3")
    @Total
    public static long month(TimestampCell value) {
        return date(value).getMonthValue();
    }

    @NamedFunction(name = "monthname", doc = "The month's name in English.")
    @Examples("MONTHNAME(DATE '2024-03-05') => 'March'")
    @Total
    public static String monthName(TimestampCell value) {
        return date(value).getMonth().getDisplayName(TextStyle.FULL, Locale.ENGLISH);
    }

    @NamedFunction(name = "week", doc = "The week of ISO 8601, from 1 to 53.")
    @Examples({"WEEK(DATE '2024-01-01') => 1", "WEEK(DATE '2021-01-03') => 53"})
    @Total
    public static long week(TimestampCell value) {
        return date(value).get(IsoFields.WEEK_OF_WEEK_BASED_YEAR);
    }

    @NamedFunction(name = "day_of_year", doc = "From 1 to 366.")
    @Examples("DAY_OF_YEAR(DATE '2024-03-05') => 65")
    @Total
    public static long dayOfYear(TimestampCell value) {
        return date(value).getDayOfYear();
    }

    @NamedFunction(
            name = {"day_of_month", "day"},
            doc = "From 1 to 31.")
    @Examples("DAY_OF_MONTH(DATE '2024-03-05') => 5")
    @Total
    public static long dayOfMonth(TimestampCell value) {
        return Timestamps.getDate(value);
    }

    @NamedFunction(name = "day_of_week", doc = "From 1 for Monday to 7 for Sunday.")
    @Examples("DAY_OF_WEEK(DATE '2024-03-03') => 7")
    @Total
    public static long dayOfWeek(TimestampCell value) {
        return date(value).getDayOfWeek().getValue();
    }

    @NamedFunction(name = "dayname", doc = "The weekday's name in English.")
    @Examples("DAYNAME(DATE '2024-03-05') => 'Tuesday'")
    @Total
    public static String dayName(TimestampCell value) {
        return date(value).getDayOfWeek().getDisplayName(TextStyle.FULL, Locale.ENGLISH);
    }

    @NamedFunction(name = "hour", doc = "From 0 to 23.")
    @Examples({"HOUR(TIME '10:20:30') => 10", "HOUR(TIMESTAMPTZ '2024-03-05 10:20:30+08:00') => 2"})
    @Total
    public static long hour(TimestampCell value) {
        return Timestamps.getHours(value);
    }

    @Total
    public static long hour(TimeCell value) {
        return value.get().getHour();
    }

    @NamedFunction(name = "minute", doc = "From 0 to 59.")
    @Examples("MINUTE(TIME '10:20:30') => 20")
    @Total
    public static long minute(TimestampCell value) {
        return Timestamps.getMinutes(value);
    }

    @Total
    public static long minute(TimeCell value) {
        return value.get().getMinute();
    }

    @NamedFunction(name = "second", doc = "From 0 to 59.")
    @Examples("SECOND(TIME '10:20:30.9') => 30")
    @Total
    public static long second(TimestampCell value) {
        return Timestamps.getSeconds(value);
    }

    @Total
    public static long second(TimeCell value) {
        return value.get().getSecond();
    }
}
