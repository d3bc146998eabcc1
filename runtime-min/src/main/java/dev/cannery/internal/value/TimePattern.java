package dev.cannery.internal.value;

import dev.cannery.api.data.BadRowException;
import dev.cannery.api.data.Cell;
import dev.cannery.api.data.Kind;
import dev.cannery.api.data.Type;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A declared format: a {@link DateTimeFormatter} pattern, or a count from 1970 such as {@code epoch_millis}. */
public final class TimePattern {
    private static final int MAX_EPOCH_DIGITS = 12;

    private static final List<String> EPOCHS = List.of("epoch_seconds", "epoch_millis", "epoch_micros", "epoch_nanos");

    private final String source;
    private final @Nullable PatternReader reader;

    /**
     * Throws a {@link BadRowException} if the pattern has a mistake.
     *
     * @param firstYear the earliest year that two digits can mean, if that is settled
     */
    public TimePattern(String source, @Nullable Integer firstYear) {
        this.source = source;
        reader = EPOCHS.contains(source) ? null : new PatternReader(new PatternLetters(source), firstYear);
    }

    /**
     * What keeps a format from reading values of a type, if anything. In a nested type it may serve any kind of time.
     */
    public static Optional<String> problem(String source, Type type) {
        try {
            TimePattern pattern = new TimePattern(source, null);
            pattern.requireReads(type.kind().isNested() ? pattern.type() : type);
            return Optional.empty();
        } catch (BadRowException e) {
            return Optional.of(String.valueOf(e.getMessage()));
        }
    }

    /** Throws a {@link BadRowException} unless what the format writes can be read back into a type. */
    public void requireReads(Type type) {
        ZonedDateTime sample = ZonedDateTime.of(2024, 3, 5, 0, 0, 0, 0, ZoneId.of("UTC"));
        try {
            parse(
                    reader == null
                            ? "0"
                            : DateTimeFormatter.ofPattern(source, Locale.ENGLISH)
                                    .format(sample),
                    Cell.of(type));
        } catch (BadRowException | DateTimeException e) {
            throw new BadRowException("'" + source + "' does not describe a " + type.nullable()
                    + ": a date needs yyyy, MM and dd, and a time HH before mm and mm before ss");
        }
    }

    String source() {
        return source;
    }

    /** The type of what it describes. */
    public Type type() {
        return reader == null ? Type.TIMESTAMP_TZ : reader.type();
    }

    /** Reads text into a cell. A time without a zone is in UTC. */
    public void parse(String text, Cell into) {
        parse(text, into.type(), null).store(into, null, text);
    }

    /** Takes the source's {@code time_zone}, which settles a zone's name that has several meanings. */
    Moment parse(String text, Type type, @Nullable ZoneId home) {
        try {
            return reader == null ? epoch(text, type) : reader.read(text, home);
        } catch (DateTimeException | NumberFormatException | ArithmeticException e) {
            throw new BadRowException("expected " + type.nullable() + " in the format " + source, text);
        }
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
