package dev.cannery.internal.fuzz;

import dev.cannery.api.data.BadRowException;
import dev.cannery.api.data.Cell;
import dev.cannery.api.data.Kind;
import dev.cannery.api.data.Type;
import dev.cannery.internal.value.text.TextValues;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.ValueRange;
import java.util.regex.Pattern;

/** What a text means, by the JDK wherever the JDK knows its spelling. */
final class Oracle {
    /** Stands for a bad row. */
    static final Object BAD = "(bad)";

    private static final Pattern NUMBER = Pattern.compile("[-+]?(\\d+(\\.\\d+)?|\\.\\d+)([eE][-+]?\\d{1,3})?");
    private static final Pattern DATE = Pattern.compile("\\d{4}-\\d\\d-\\d\\d");
    private static final Pattern TIME = Pattern.compile("\\d\\d:\\d\\d:\\d\\d(\\.\\d{1,9})?");
    private static final Pattern TIMESTAMP = Pattern.compile(DATE + "[T ]" + TIME);
    private static final Pattern INSTANT = Pattern.compile(TIMESTAMP + "(Z|[-+](0\\d|1[0-3]):[0-5]\\d)");

    private Oracle() {}

    /** The value as {@link #plain} gives it, or null, or {@link #BAD}. */
    static Object meaning(Type type, String text) {
        try {
            return switch (type.kind()) {
                case STRING -> text;
                case INTEGER, DECIMAL, FLOAT, DOUBLE ->
                    NUMBER.matcher(text).matches() ? number(type, text) : byGeneralPath(type, text);
                case DATE -> DATE.matcher(text).matches() ? inYears(LocalDate.parse(text)) : byGeneralPath(type, text);
                case TIME -> TIME.matcher(text).matches() ? LocalTime.parse(text) : byGeneralPath(type, text);
                case TIMESTAMP ->
                    TIMESTAMP.matcher(text).matches()
                            ? inYears(LocalDateTime.parse(text.replace(' ', 'T')))
                            : byGeneralPath(type, text);
                case TIMESTAMP_TZ ->
                    INSTANT.matcher(text).matches()
                            ? inYears(OffsetDateTime.parse(text.replace(' ', 'T'))
                                            .withOffsetSameInstant(ZoneOffset.UTC))
                                    .toInstant()
                            : byGeneralPath(type, text);
                default -> byGeneralPath(type, text);
            };
        } catch (DateTimeException | ArithmeticException | BadRowException e) {
            return BAD;
        }
    }

    static Object ofNull(Type type) {
        return type.isNullable() ? null : BAD;
    }

    /** A cell's value, with integers of every width alike. */
    static Object plain(Cell cell) {
        return !cell.isNull() && cell.type().kind() == Kind.INTEGER
                ? new BigInteger(cell.value().toString())
                : cell.value();
    }

    private static Object number(Type type, String text) {
        BigDecimal exact = new BigDecimal(text);
        if (type.kind() == Kind.DECIMAL) {
            BigDecimal scaled = exact.setScale(type.scale());
            return scaled.precision() <= type.precision() ? scaled : BAD;
        }
        if (type.kind() == Kind.INTEGER) {
            BigInteger whole = exact.toBigIntegerExact();
            boolean fits = type.equals(Type.BIGINT_UNSIGNED)
                    ? whole.signum() >= 0 && whole.bitLength() <= 64
                    : whole.bitLength() < (type.equals(Type.TINYINT) ? 8 : type.equals(Type.INT) ? 32 : 64);
            return fits ? whole : BAD;
        }
        double real = type.kind() == Kind.FLOAT ? Float.parseFloat(text) : Double.parseDouble(text);
        return Double.isInfinite(real) || (real == 0 && exact.signum() != 0) ? BAD : real;
    }

    private static <T extends TemporalAccessor> T inYears(T time) {
        ValueRange.of(1, 9999).checkValidValue(time.get(ChronoField.YEAR), ChronoField.YEAR);
        return time;
    }

    /** Spaces around a value keep it off every quick path. */
    private static Object byGeneralPath(Type type, String text) {
        Cell cell = Cell.of(type);
        TextValues.parse(" " + text + " ", cell);
        return plain(cell);
    }
}
