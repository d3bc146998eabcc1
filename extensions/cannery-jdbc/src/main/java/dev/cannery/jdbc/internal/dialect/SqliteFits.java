package dev.cannery.jdbc.internal.dialect;

import dev.cannery.api.codec.Codecs;
import dev.cannery.api.data.BadRowException;
import dev.cannery.api.data.Cell;
import dev.cannery.api.data.DoubleCell;
import dev.cannery.api.data.IntegerCell;
import dev.cannery.api.data.Kind;
import dev.cannery.api.data.TextCell;
import dev.cannery.api.data.Type;
import dev.cannery.jdbc.api.Fit;
import dev.cannery.jdbc.api.Fits;
import dev.cannery.jdbc.api.SqlType;
import java.math.BigDecimal;
import java.util.regex.Pattern;

/** Gives SQLite each value in a storage class that holds it exactly, and that the column's affinity leaves alone. */
final class SqliteFits {
    private static final Pattern NUMBER = Pattern.compile("\\s*[+-]?(\\d++\\.?\\d*+|\\.\\d++)([eE][+-]?\\d++)?\\s*");
    private static final Pattern PLAIN_INTEGER = Pattern.compile("0|-?[1-9]\\d{0,17}");

    private final Codecs codecs;
    private final Affinity affinity;
    private final String expected;
    private final IntegerCell integer = (IntegerCell) Cell.of(Type.BIGINT);
    private final DoubleCell real = (DoubleCell) Cell.of(Type.DOUBLE);

    /** What SQLite turns a column's values into, by the rules of its manual. */
    enum Affinity {
        INTEGER,
        TEXT,
        NONE,
        REAL,
        NUMERIC;

        static Affinity of(SqlType declared) {
            String name = declared.name();
            if (name.contains("int")) {
                return INTEGER;
            } else if (name.contains("char") || name.contains("clob") || name.contains("text")) {
                return TEXT;
            } else if (name.contains("blob") || declared.spelling().isEmpty()) {
                return NONE;
            }
            return name.contains("real") || name.contains("floa") || name.contains("doub") ? REAL : NUMERIC;
        }
    }

    private SqliteFits(SqlType declared, Codecs codecs) {
        this.codecs = codecs;
        affinity = Affinity.of(declared);
        expected = "expected a value that SQLite keeps as it is in a column of type " + declared;
    }

    static Fit of(Type from, SqlType declared, Codecs codecs) {
        return new SqliteFits(declared, codecs).fit(from);
    }

    private Fit fit(Type from) {
        Fit text = Fits.asText(from, codecs);
        if (affinity == Affinity.TEXT && from.kind() != Kind.BYTES) {
            return text;
        }
        return switch (from.kind()) {
            case BOOLEAN, BYTES, DATE, TIME, TIMESTAMP, TIMESTAMP_TZ -> Fit.UNCHANGED;
            case STRING, JSON, ARRAY, MAP, STRUCT ->
                affinity == Affinity.NONE ? text : text.requiring(this::staysText, expected, codecs);
            case INTEGER -> cell -> isLong((IntegerCell) cell) ? cell : number(cell, text);
            case DECIMAL -> from.precision() <= SqliteDialect.REAL_DIGITS ? Fit.UNCHANGED : cell -> number(cell, text);
            case FLOAT, DOUBLE ->
                Fits.between(from, Type.DOUBLE, 0, codecs)
                        .orElseThrow()
                        .requiring(cell -> !Double.isNaN(((DoubleCell) cell).get()), expected, codecs);
        };
    }

    private boolean isLong(IntegerCell cell) {
        return affinity != Affinity.REAL && (cell.get() >= 0 || !cell.type().isUnsigned());
    }

    private Cell number(Cell cell, Fit text) {
        BigDecimal value = Fits.exact(cell, codecs);
        if (affinity != Affinity.REAL && value.compareTo(BigDecimal.valueOf(value.longValue())) == 0) {
            integer.set(value.longValue());
            return integer;
        } else if (affinity == Affinity.NONE) {
            return text.apply(cell);
        }
        real.set(value.doubleValue());
        if (Fits.exact(real, codecs).compareTo(value) != 0) {
            throw new BadRowException(expected, value.toPlainString());
        }
        return real;
    }

    /** Text that looks like a number is stored as one, and {@code 007} would come back as {@code 7}. */
    private boolean staysText(Cell cell) {
        String text = ((TextCell) cell).get();
        return !NUMBER.matcher(text).matches()
                || (affinity != Affinity.REAL && PLAIN_INTEGER.matcher(text).matches());
    }
}
