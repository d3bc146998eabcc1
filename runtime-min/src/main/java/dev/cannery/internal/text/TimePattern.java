package dev.cannery.internal.text;

import dev.cannery.api.data.BadRowException;
import dev.cannery.api.data.Cell;
import dev.cannery.api.data.Kind;
import dev.cannery.api.data.Type;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A declared format: a {@link DateTimeFormatter} pattern, or a count from 1970 such as {@code epoch_millis}. */
public final class TimePattern {
    private static final int MAX_EPOCH_DIGITS = 12;

    private static final List<String> EPOCHS = List.of("epoch_seconds", "epoch_millis", "epoch_micros", "epoch_nanos");

    private final String source;
    private final @Nullable DateTimeFormatter formatter;

    public TimePattern(String source) {
        this.source = source;
        formatter = EPOCHS.contains(source)
                ? null
                : new DateTimeFormatterBuilder()
                        .parseCaseInsensitive()
                        .appendPattern(source)
                        .parseDefaulting(ChronoField.ERA, 1) // A strict yyyy is a year of an era.
                        .toFormatter(Locale.ENGLISH)
                        .withResolverStyle(ResolverStyle.STRICT);
    }

    /** What keeps a format from reading values of a type, if anything. For the build to ask. */
    public static Optional<String> problem(String source, Type type) {
        try {
            TimePattern pattern = new TimePattern(source);
            ZonedDateTime sample = ZonedDateTime.of(2024, 3, 5, 0, 0, 0, 0, ZoneId.of("UTC"));
            String text = pattern.formatter == null ? "0" : pattern.formatter.format(sample);
            pattern.parse(text, type).store(Cell.of(type), null, text);
            return Optional.empty();
        } catch (IllegalArgumentException | DateTimeException e) {
            return Optional.of("'" + source + "' is not a pattern: " + e.getMessage());
        } catch (BadRowException e) {
            return Optional.of("'" + source + "' does not describe a " + type.nullable()
                    + "; mind that the year is yyyy, the month MM, the day dd, the hour HH and the minute mm");
        }
    }

    String source() {
        return source;
    }

    /** Reads text into a cell. A time without a zone is in UTC. */
    public void parse(String text, Cell into) {
        parse(text, into.type()).store(into, null, text);
    }

    Moment parse(String text, Type type) {
        try {
            return formatter == null ? epoch(text, type) : moment(formatter.parse(text));
        } catch (DateTimeException | NumberFormatException | ArithmeticException e) {
            throw new BadRowException("expected " + type.nullable() + " in the format " + source, text);
        }
    }

    private static Moment moment(TemporalAccessor parsed) {
        LocalTime time = parsed.query(TemporalQueries.localTime());
        if (time == null && hasTimeField(parsed)) { // A strict pattern leaves a bare hour unresolved.
            time = LocalTime.of(parsed.get(ChronoField.HOUR_OF_DAY), 0);
        }
        ZoneOffset offset = parsed.query(TemporalQueries.offset());
        ZoneId zone = offset != null ? offset : parsed.query(TemporalQueries.zoneId());
        return new Moment(parsed.query(TemporalQueries.localDate()), time, zone);
    }

    private static boolean hasTimeField(TemporalAccessor parsed) {
        for (ChronoField field : ChronoField.values()) {
            if (field.isTimeBased() && parsed.isSupported(field)) {
                return true;
            }
        }
        return false;
    }

    private Moment epoch(String text, Type type) {
        NumberSpellings.checkLength(text.length());
        BigDecimal seconds = new BigDecimal(text)
                .scaleByPowerOfTen(-3 * EPOCHS.indexOf(source))
                .stripTrailingZeros();
        if (seconds.scale() > 9 || (long) seconds.precision() - seconds.scale() > MAX_EPOCH_DIGITS) {
            throw new DateTimeException("out of range");
        }
        BigDecimal whole = seconds.setScale(0, RoundingMode.FLOOR);
        int nano = seconds.subtract(whole).movePointRight(9).intValueExact();
        LocalDateTime utc = LocalDateTime.ofEpochSecond(whole.longValueExact(), nano, ZoneOffset.UTC);
        boolean timeOfDay = type.kind() == Kind.TIME && utc.toLocalDate().equals(LocalDate.EPOCH);
        return new Moment(timeOfDay ? null : utc.toLocalDate(), utc.toLocalTime(), ZoneOffset.UTC);
    }
}
