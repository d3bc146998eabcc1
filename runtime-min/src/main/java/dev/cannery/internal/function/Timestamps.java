package dev.cannery.internal.function;

import dev.cannery.api.data.BadRowException;
import dev.cannery.api.data.Cell;
import dev.cannery.api.data.TextCell;
import dev.cannery.api.data.TimestampCell;
import dev.cannery.api.data.Type;
import dev.cannery.internal.value.Days;
import dev.cannery.internal.value.Zone;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;

/** CEL's timestamps. Their parts are those in UTC; {@link #inZone} shifts one so that they are those of a zone. */
public final class Timestamps {

    private static final int NANOS_PER_SECOND = 1_000_000_000;
    private static final Remembered<Zone> ZONES = new Remembered<>();

    private Timestamps() {}

    /** Reads RFC 3339, and whatever else a {@code timestamp_tz} column reads. */
    @Once
    @BuiltIn("timestamp")
    public static Instant timestamp(String text) {
        TimestampCell cell = (TimestampCell) Cell.of(Type.TIMESTAMP_TZ.notNull());
        Conversions.parse(text, cell);
        return cell.instant();
    }

    public static void timestamp(TextCell text, TimestampCell result) {
        Conversions.cast(text, result);
        if (result.isNull()) {
            result.set(timestamp(text.get())); // It says why this is no timestamp.
        }
    }

    public static void timestamp(long epochSecond, TimestampCell result) {
        result.set(epochSecond, 0);
    }

    public static void timestamp(TimestampCell timestamp, TimestampCell result) {
        result.copyFrom(timestamp);
    }

    public static Instant timestamp(Object value) {
        if (value instanceof String text) {
            return timestamp(text);
        } else if (Values.plain(value) instanceof Long seconds) {
            return Instant.ofEpochSecond(inRange(seconds));
        }
        return Values.expect(Instant.class, value);
    }

    static Instant inRange(Instant instant) {
        inRange(instant.getEpochSecond());
        return instant;
    }

    public static long inRange(long seconds) {
        if (!Days.holds(seconds)) {
            throw new BadRowException("expected a timestamp of the years 1 to 9999", seconds + " seconds from 1970");
        }
        return seconds;
    }

    public static void add(TimestampCell timestamp, Duration duration, TimestampCell result) {
        set(timestamp.epochSecond() + duration.getSeconds(), timestamp.nano() + duration.getNano(), result);
    }

    public static void add(Duration duration, TimestampCell timestamp, TimestampCell result) {
        add(timestamp, duration, result);
    }

    public static void subtract(TimestampCell timestamp, Duration duration, TimestampCell result) {
        set(timestamp.epochSecond() - duration.getSeconds(), timestamp.nano() - duration.getNano(), result);
    }

    private static void set(long seconds, int nanos, TimestampCell result) {
        result.set(seconds + Math.floorDiv(nanos, NANOS_PER_SECOND), Math.floorMod(nanos, NANOS_PER_SECOND));
    }

    /** Reads a name such as {@code Europe/Paris}, or an offset such as {@code -05:00}. */
    @Once
    public static Zone zone(String name) {
        try {
            return ZONES.get(
                    !name.isEmpty() && Character.isDigit(name.charAt(0)) ? "+" + name : name,
                    id -> new Zone(ZoneId.of(id)));
        } catch (DateTimeException e) {
            throw new BadRowException("expected a time zone such as Europe/Paris or -05:00", name);
        }
    }

    /** What a clock in the zone shows. */
    public static void inZone(TimestampCell timestamp, Zone zone, TimestampCell result) {
        result.set(timestamp.epochSecond() + zone.offset(timestamp.epochSecond()), timestamp.nano());
    }

    @Total
    @BuiltIn(".getFullYear")
    public static long getFullYear(TimestampCell timestamp) {
        return Days.year(Days.date(day(timestamp)));
    }

    /** From 0, for January. */
    @Total
    @BuiltIn(".getMonth")
    public static long getMonth(TimestampCell timestamp) {
        return Days.month(Days.date(day(timestamp))) - 1L;
    }

    /** The day of the month, from 1. */
    @Total
    @BuiltIn(".getDate")
    public static long getDate(TimestampCell timestamp) {
        return Days.day(Days.date(day(timestamp)));
    }

    /** From 0. */
    @Total
    @BuiltIn(".getDayOfMonth")
    public static long getDayOfMonth(TimestampCell timestamp) {
        return getDate(timestamp) - 1;
    }

    /** From 0, for Sunday. */
    @Total
    @BuiltIn(".getDayOfWeek")
    public static long getDayOfWeek(TimestampCell timestamp) {
        return Days.ofWeek(day(timestamp)) % 7;
    }

    /** From 0. */
    @Total
    @BuiltIn(".getDayOfYear")
    public static long getDayOfYear(TimestampCell timestamp) {
        return Days.ofYear(day(timestamp)) - 1L;
    }

    @Total
    @BuiltIn(".getHours")
    public static long getHours(TimestampCell timestamp) {
        return Math.floorMod(timestamp.epochSecond(), Days.SECONDS) / 3600;
    }

    @Total
    @BuiltIn(".getMinutes")
    public static long getMinutes(TimestampCell timestamp) {
        return Math.floorMod(timestamp.epochSecond(), 3600) / 60;
    }

    @Total
    @BuiltIn(".getSeconds")
    public static long getSeconds(TimestampCell timestamp) {
        return Math.floorMod(timestamp.epochSecond(), 60);
    }

    @Total
    @BuiltIn(".getMilliseconds")
    public static long getMilliseconds(TimestampCell timestamp) {
        return timestamp.nano() / 1_000_000;
    }

    static LocalTime timeOfDay(Object value) {
        return value instanceof LocalTime time
                ? time
                : LocalTime.ofInstant(Values.expect(Instant.class, value), ZoneOffset.UTC);
    }

    /** Its days since 1970. */
    public static int day(TimestampCell timestamp) {
        return Days.ofSecond(timestamp.epochSecond());
    }
}
