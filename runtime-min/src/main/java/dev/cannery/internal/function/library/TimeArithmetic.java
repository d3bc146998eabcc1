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
import dev.cannery.internal.function.TypeRule;
import dev.cannery.internal.function.TypeRule.CallSite;
import java.time.DateTimeException;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.IsoFields;
import java.time.temporal.Temporal;
import java.util.List;
import java.util.Optional;

/** Counts with dates and times. An instant is taken in UTC, where every day has 24 hours. */
@Doc("Date arithmetic and zones")
public final class TimeArithmetic {
    private TimeArithmetic() {}

    @Once
    public static Unit unit(String name) {
        return Unit.named(name, Unit.values());
    }

    /** The unit, which is a bad row if a time of day has none such. */
    private static Unit ofClock(Unit unit) {
        if (!unit.isOfClock()) {
            throw new BadRowException("a time of day has no " + unit);
        }
        return unit;
    }

    @NamedFunction(
            name = {"dateadd", "timestampadd"},
            doc =
                    "Adds so many of a unit: `YEAR`, `QUARTER`, `MONTH`, `WEEK`, `DAY` (the default), `HOUR`, `MINUTE`, `SECOND`, `MILLISECOND`, `MICROSECOND` or `NANOSECOND`. A day that the month lacks becomes its last. A date stays a date unless the unit is less than a day; a time goes round midnight.")
    @Examples({
        "DATEADD(DATE '2024-01-31', 1, 'MONTH') => '2024-02-29'",
        "DATEADD(DATE '2024-01-31', -1, 'HOUR') => '2024-01-30T23:00:00'",
        "DATEADD(TIME '23:30:00', 45, 'MINUTE') => '00:15:00'"
    })
    @TypeRule("sumType")
    public static void dateAdd(TimestampCell value, long count, Unit unit, TimestampCell result) {
        try {
            result.set(value.dateTime().plus(count, unit.length));
        } catch (DateTimeException | ArithmeticException e) {
            throw new BadRowException(
                    "expected a timestamp of the years 1 to 9999", value + " + " + count + " " + unit);
        }
    }

    public static void dateAdd(TimestampCell value, long count, TimestampCell result) {
        dateAdd(value, count, Unit.DAY, result);
    }

    public static void dateAdd(TimeCell value, long count, Unit unit, TimeCell result) {
        result.set(value.get().plus(count, ofClock(unit).length));
    }

    static Type sumType(CallSite call) {
        return sameTime(
                call, knownUnit(call, 2).filter(unit -> !unit.isOfClock()).isPresent());
    }

    private static Type sameTime(CallSite call, boolean keepsDate) {
        return call.type(0).kind() == Kind.DATE && !keepsDate ? Type.TIMESTAMP : call.type(0);
    }

    /** The unit, if the build knows it. A time of day must have it. */
    private static Optional<Unit> knownUnit(CallSite call, int argument) {
        Optional<Unit> unit = argument < call.count()
                ? call.constant(argument, String.class).map(TimeArithmetic::unit)
                : Optional.of(Unit.DAY);
        if (call.type(0).kind() == Kind.TIME) {
            call.tryOut(argument, () -> unit.ifPresent(TimeArithmetic::ofClock));
        }
        return unit;
    }

    @NamedFunction(
            name = "datediff",
            doc =
                    "The whole units from `start` to `end`; the units are those of `DATEADD`. `YEAR`, `QUARTER`, `MONTH` and `DAY` (the default) go by the dates alone; `DAYTIME` counts spans of 24 hours.")
    @Examples({
        "DATEDIFF(TIMESTAMP '2024-02-28 23:00:00', TIMESTAMP '2024-03-01 01:00:00') => 2",
        "DATEDIFF(DATE '2023-01-15', DATE '2024-03-14', 'MONTH') => 13",
        "DATEDIFF(TIME '10:00:00', TIME '08:30:00', 'HOUR') => -1"
    })
    @TypeRule("differenceType")
    public static long dateDiff(TimestampCell start, TimestampCell end, Unit unit) {
        return switch (unit) {
            case YEAR, QUARTER, MONTH, DAY -> between(TimeParts.date(start), TimeParts.date(end), unit);
            default -> between(start.dateTime(), end.dateTime(), unit);
        };
    }

    public static long dateDiff(TimestampCell start, TimestampCell end) {
        return dateDiff(start, end, Unit.DAY);
    }

    public static long dateDiff(TimeCell start, TimeCell end, Unit unit) {
        return between(start.get(), end.get(), ofClock(unit));
    }

    static Type differenceType(CallSite call) {
        knownUnit(call, 2);
        return call.result();
    }

    private static long between(Temporal start, Temporal end, Unit unit) {
        try {
            return start.until(end, unit.length);
        } catch (ArithmeticException e) {
            throw new BadRowException("integer overflow in counting each " + unit, start + " to " + end);
        }
    }

    @NamedFunction(
            name = "date_trunc",
            doc = "The start of the unit, by default the day, in which the value lies. A week starts on Monday.")
    @Examples({
        "DATE_TRUNC(TIMESTAMP '2024-05-15 10:20:30', 'HOUR') => '2024-05-15T10:00:00'",
        "DATE_TRUNC(DATE '2024-05-15', 'QUARTER') => '2024-04-01'",
        "DATE_TRUNC(DATE '2024-05-15', 'WEEK') => '2024-05-13'"
    })
    @TypeRule("truncatedType")
    public static void dateTrunc(TimestampCell value, Unit unit, TimestampCell result) {
        LocalDate date = TimeParts.date(value);
        result.set(
                switch (unit) {
                    case YEAR -> date.withDayOfYear(1).atStartOfDay();
                    case QUARTER -> date.with(IsoFields.DAY_OF_QUARTER, 1).atStartOfDay();
                    case MONTH -> date.withDayOfMonth(1).atStartOfDay();
                    case WEEK -> date.with(DayOfWeek.MONDAY).atStartOfDay();
                    default -> value.dateTime().truncatedTo(unit.length);
                });
    }

    public static void dateTrunc(TimestampCell value, TimestampCell result) {
        dateTrunc(value, Unit.DAY, result);
    }

    public static void dateTrunc(TimeCell value, Unit unit, TimeCell result) {
        result.set(value.get().truncatedTo(ofClock(unit).length));
    }

    static Type truncatedType(CallSite call) {
        knownUnit(call, 1);
        return call.type(0);
    }

    @Once
    public static ZoneId zone(String name) {
        return Timestamps.zone(name);
    }

    @NamedFunction(name = "to_zone", doc = "The `timestamp` that a zone's clocks show at an instant.")
    @Examples("TO_ZONE(TIMESTAMPTZ '2024-07-01 10:00:00Z', 'Europe/Paris') => '2024-07-01T12:00:00'")
    public static LocalDateTime toZone(Instant instant, ZoneId zone) {
        return LocalDateTime.ofInstant(instant, zone);
    }

    @NamedFunction(
            name = "from_zone",
            doc =
                    "The `timestamp_tz` at which a zone's clocks show a timestamp. One that they skip, or show twice, is a bad row.")
    @Examples("FROM_ZONE(TIMESTAMP '2024-07-01 12:00:00', 'Europe/Paris') => '2024-07-01T10:00:00Z'")
    public static Instant fromZone(LocalDateTime timestamp, ZoneId zone) {
        List<ZoneOffset> offsets = zone.getRules().getValidOffsets(timestamp);
        if (offsets.size() != 1) {
            throw new BadRowException(
                    "the zone's clocks " + (offsets.isEmpty() ? "skip this time" : "show this time twice"), timestamp);
        }
        return timestamp.toInstant(offsets.get(0));
    }
}
