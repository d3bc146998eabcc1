package dev.cannery.internal.function.library;

import dev.cannery.api.data.BadRowException;
import dev.cannery.api.data.Cell;
import dev.cannery.api.data.Kind;
import dev.cannery.api.data.TimeCell;
import dev.cannery.api.data.TimestampCell;
import dev.cannery.api.data.Type;
import dev.cannery.api.function.NamedFunction;
import dev.cannery.api.plan.Doc;
import dev.cannery.internal.function.AsText;
import dev.cannery.internal.function.Once;
import dev.cannery.internal.function.Timestamps;
import dev.cannery.internal.function.Total;
import dev.cannery.internal.function.TypeRule;
import dev.cannery.internal.function.TypeRule.CallSite;
import dev.cannery.internal.value.TimePattern;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/** Writes dates and times as text, and reads them. */
@Doc("Dates and times as text")
public final class TimeTexts {
    private static final int MOST_REMEMBERED = 256;

    /** For patterns that come from a column. */
    private static final Map<String, TimeFormat> WRITERS = new ConcurrentHashMap<>();

    private static final Map<String, TimePattern> READERS = new ConcurrentHashMap<>();

    private TimeTexts() {}

    @Once(ofParams = true)
    public static TimeFormat pattern(String source) {
        return remembered(WRITERS, source, TimeFormat::new);
    }

    @Once(ofParams = true)
    public static TimePattern reader(String source) {
        return remembered(READERS, source, absent -> {
            TimePattern pattern = new TimePattern(source, null);
            pattern.requireReads(pattern.type());
            return pattern;
        });
    }

    private static <T> T remembered(Map<String, T> recent, String source, Function<String, T> maker) {
        if (recent.size() >= MOST_REMEMBERED) {
            recent.clear();
        }
        return recent.computeIfAbsent(source, maker);
    }

    @Once
    public static ZoneId zone(String name) {
        return Timestamps.zone(name);
    }

    @NamedFunction(
            name = "formatdatetime",
            doc =
                    "Writes a date, time or timestamp by a [pattern](time-patterns.md), in English. A timestamp is taken as in UTC, and shown in the zone if one is given.")
    @Examples({
        "FORMATDATETIME(DATE '2024-03-05', 'd MMM yyyy') => '5 Mar 2024'",
        "FORMATDATETIME(TIMESTAMPTZ '2024-03-05 10:00:00Z', 'HH:mmXXX', 'Asia/Kolkata') => '15:30+05:30'"
    })
    @TypeRule("writablePattern")
    public static String formatDateTime(TimestampCell value, TimeFormat pattern, ZoneId zone) {
        return pattern.format(value.instant().atZone(zone));
    }

    public static String formatDateTime(TimestampCell value, TimeFormat pattern) {
        return formatDateTime(value, pattern, ZoneOffset.UTC);
    }

    public static String formatDateTime(TimeCell value, TimeFormat pattern) {
        return pattern.format(value.get());
    }

    /** The value must have what a constant pattern asks of it. */
    static Type writablePattern(CallSite call) {
        call.constant(1, String.class).map(TimeTexts::pattern).ifPresent(pattern -> {
            if (call.type(0).kind() == Kind.TIME) {
                call.tryOut(1, () -> pattern.format(LocalTime.NOON));
            } else if (call.type(0).kind() == Kind.DATE && pattern.hasLoneMinute()) {
                throw call.mistake(1, "mm is the minute, which a date does not have", "the month is MM");
            }
        });
        return call.result();
    }

    @NamedFunction(
            name = "to_char",
            doc = "Any value as the text that a CSV file would hold; with a pattern, `FORMATDATETIME`.")
    @Examples({"TO_CHAR(1.50) => '1.50'", "TO_CHAR(TIME '14:30:00', 'h:mm a') => '2:30 PM'"})
    @TypeRule("writablePattern")
    public static String toChar(TimestampCell value, TimeFormat pattern) {
        return formatDateTime(value, pattern);
    }

    public static String toChar(TimeCell value, TimeFormat pattern) {
        return formatDateTime(value, pattern);
    }

    @Total
    public static String toChar(@AsText String value) {
        return value;
    }

    @NamedFunction(name = "from_unixtime", doc = "Writes seconds since 1970 by a pattern, in UTC or in a zone.")
    @Examples({
        "FROM_UNIXTIME(1672502400, 'yyyy-MM-dd HH:mm') => '2022-12-31 16:00'",
        "FROM_UNIXTIME(1672502400, 'yyyy-MM-dd HH:mm', 'UTC+8') => '2023-01-01 00:00'"
    })
    public static String fromUnixTime(long seconds, TimeFormat pattern, ZoneId zone) {
        return pattern.format(Timestamps.timestamp((Object) seconds).atZone(zone));
    }

    public static String fromUnixTime(long seconds, TimeFormat pattern) {
        return fromUnixTime(seconds, pattern, ZoneOffset.UTC);
    }

    @NamedFunction(
            name = {"parsedatetime", "to_date"},
            doc =
                    "Reads text by a [pattern](time-patterns.md). A constant pattern decides whether the result is a `date`, `time`, `timestamp` or `timestamp_tz`; any other gives a `timestamp`.")
    @Examples({
        "TO_DATE('05/03/2024', 'dd/MM/yyyy') => '2024-03-05'",
        "PARSEDATETIME('2024-03-05T14:30', 'yyyy-MM-dd''T''HH:mm') => '2024-03-05T14:30:00'",
        "PARSEDATETIME('5.3.2024 14:30 +0100', 'd.M.yyyy HH:mm Z') => '2024-03-05T13:30:00Z'"
    })
    @TypeRule("parsedType")
    public static void parseDateTime(String text, TimePattern pattern, Cell result) {
        pattern.parse(text, result);
    }

    static Type parsedType(CallSite call) {
        return call.constant(1, String.class)
                .map(pattern -> reader(pattern).type())
                .orElse(Type.TIMESTAMP);
    }

    @NamedFunction(name = "is_date", doc = "Whether `PARSEDATETIME` can read the text.")
    @Examples({"IS_DATE('2024-02-29', 'yyyy-MM-dd') => true", "IS_DATE('2023-02-29', 'yyyy-MM-dd') => false"})
    @Total
    public static boolean isDate(String text, TimePattern pattern) {
        try {
            pattern.parse(text, Cell.of(pattern.type()));
            return true;
        } catch (BadRowException e) {
            return false;
        }
    }
}
