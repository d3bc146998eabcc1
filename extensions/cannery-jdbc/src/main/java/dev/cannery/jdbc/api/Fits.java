package dev.cannery.jdbc.api;

import dev.cannery.api.codec.Codecs;
import dev.cannery.api.codec.ValueParser;
import dev.cannery.api.codec.ValueWriter;
import dev.cannery.api.data.ArrayCell;
import dev.cannery.api.data.BadRowException;
import dev.cannery.api.data.BooleanCell;
import dev.cannery.api.data.Buffer;
import dev.cannery.api.data.BytesCell;
import dev.cannery.api.data.Cell;
import dev.cannery.api.data.Column;
import dev.cannery.api.data.DoubleCell;
import dev.cannery.api.data.Kind;
import dev.cannery.api.data.TextCell;
import dev.cannery.api.data.TimeCell;
import dev.cannery.api.data.TimestampCell;
import dev.cannery.api.data.Type;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The fits between Cannery's types. A value is set into a cell of the column's type, which refuses what it must. */
public final class Fits {
    private static final int NANO_DIGITS = 9;
    private static final int LONG_DIGITS = 20;

    private Fits() {}

    /**
     * How values of one type go into a column of another; empty if that would take parsing or guessing.
     *
     * @param fractionDigits how many digits of a second the column keeps, if it holds times
     */
    public static Optional<Fit> between(Type from, Type to, int fractionDigits, Codecs codecs) {
        Kind kind = from.kind();
        return Optional.ofNullable(
                switch (to.kind()) {
                    case BOOLEAN -> kind == Kind.BOOLEAN || kind == Kind.INTEGER ? convert(from, to, codecs) : null;
                    case BYTES, DATE -> kind == to.kind() ? Fit.UNCHANGED : null;
                    case INTEGER, DECIMAL, FLOAT, DOUBLE -> number(from, to, codecs);
                    case STRING -> text(from, to, codecs);
                    case TIME -> kind == Kind.TIME ? fraction(fractionDigits, codecs) : null;
                    case TIMESTAMP, TIMESTAMP_TZ -> timestamp(from, to, fractionDigits, codecs);
                    case JSON -> json(from, codecs);
                    case ARRAY ->
                        kind == Kind.ARRAY ? array(from.element(), to.element(), fractionDigits, codecs) : null;
                    case MAP, STRUCT -> null;
                });
    }

    /** Whether every value of one type is a value of another, null aside. */
    public static boolean holds(Type wide, Type narrow) {
        if (wide.kind() != narrow.kind()) {
            return false;
        }
        return switch (wide.kind()) {
            case INTEGER ->
                wide.isUnsigned() == narrow.isUnsigned()
                        ? wide.bits() >= narrow.bits()
                        : narrow.isUnsigned() && wide.bits() > narrow.bits();
            case DECIMAL ->
                wide.scale() >= narrow.scale()
                        && wide.precision() - wide.scale() >= narrow.precision() - narrow.scale();
            case STRING -> wide.length() == 0 || (narrow.length() > 0 && wide.length() >= narrow.length());
            case ARRAY -> holds(wide.element(), narrow.element());
            default -> true;
        };
    }

    /** Any value as the text that a file would have. */
    public static Fit asText(Type from, Codecs codecs) {
        return convert(from, Type.STRING, codecs);
    }

    /** A finite number, as it is written. */
    public static BigDecimal exact(Cell number, Codecs codecs) {
        return new BigDecimal(codecs.toText(number));
    }

    /** Through the value's text, which is exact. */
    private static Fit convert(Type from, Type to, Codecs codecs) {
        if (holds(to, from)) {
            return Fit.UNCHANGED;
        }
        Cell target = Cell.of(to);
        Buffer text = new Buffer(32);
        ValueWriter writer = codecs.textWriter(from.kind());
        ValueParser parser = codecs.textParser(new Column("", to));
        return cell -> {
            text.setLength(0);
            writer.write(cell, text);
            parser.parseQuoted(text.array(), 0, text.length(), target);
            return target;
        };
    }

    private static @Nullable Fit number(Type from, Type to, Codecs codecs) {
        if (from.kind() == Kind.BOOLEAN) {
            Cell target = Cell.of(to);
            return cell -> {
                target.setValue(((BooleanCell) cell).get() ? 1 : 0);
                return target;
            };
        } else if (!from.kind().isNumber()) {
            return null;
        }
        if (from.kind() == Kind.INTEGER
                && to.kind() == Kind.DECIMAL
                && to.scale() == 0
                && to.precision() >= LONG_DIGITS) {
            return Fit.UNCHANGED;
        }
        Fit converted = convert(from, to, codecs);
        if (from.kind() == to.kind() || to.kind() == Kind.INTEGER || to.kind() == Kind.DECIMAL) {
            return converted;
        }
        return cell -> {
            Cell nearest = converted.apply(cell);
            if (Double.isFinite(((DoubleCell) nearest).get())
                    && exact(nearest, codecs).compareTo(exact(cell, codecs)) != 0) {
                throw new BadRowException("expected a number that a " + to.nullable() + " need not round", cell);
            }
            return nearest;
        };
    }

    private static Fit text(Type from, Type to, Codecs codecs) {
        Fit fit = convert(from, to, codecs);
        return to.isCharacter()
                ? fit.requiring(
                        Fits::endsUnpadded, "expected no space at the end, which " + to.nullable() + " drops", codecs)
                : fit;
    }

    private static boolean endsUnpadded(Cell cell) {
        TextCell text = (TextCell) cell;
        return text.length() == 0 || text.array()[text.offset() + text.length() - 1] != ' ';
    }

    /** Text goes as it is, for the database to check. */
    private static Fit json(Type from, Codecs codecs) {
        if (from.kind() == Kind.STRING || from.kind() == Kind.JSON) {
            return Fit.UNCHANGED;
        }
        TextCell target = (TextCell) Cell.of(Type.STRING);
        ValueWriter writer = codecs.jsonWriter(from);
        Buffer text = new Buffer(64);
        return cell -> {
            text.setLength(0);
            writer.write(cell, text);
            target.view(text.array(), 0, text.length());
            return target;
        };
    }

    /** A zoneless time counts as UTC, as it does in expressions. */
    private static @Nullable Fit timestamp(Type from, Type to, int fractionDigits, Codecs codecs) {
        if (from.kind() == Kind.TIMESTAMP || from.kind() == Kind.TIMESTAMP_TZ) {
            return fraction(fractionDigits, codecs);
        }
        return from.kind() == Kind.DATE ? convert(from, to, codecs) : null;
    }

    private static Fit fraction(int digits, Codecs codecs) {
        long step = BigInteger.TEN.pow(Math.max(0, NANO_DIGITS - digits)).longValue();
        return Fit.UNCHANGED.requiring(
                cell -> (cell instanceof TimeCell time ? time.nanoOfDay() : ((TimestampCell) cell).nano()) % step == 0,
                "expected at most " + digits + " digits after the second, which is all that the column keeps",
                codecs);
    }

    private static @Nullable Fit array(Type from, Type to, int fractionDigits, Codecs codecs) {
        Optional<Fit> fit = between(from, to, fractionDigits, codecs);
        if (fit.isEmpty()) {
            return null;
        }
        // An element is sent as text, so text holds any. Bytes alone have a spelling of the database's own.
        ArrayCell target = (ArrayCell) Cell.of(Type.array(to.kind() == Kind.BYTES ? Type.BYTES : Type.STRING));
        return cell -> {
            ArrayCell array = (ArrayCell) cell;
            target.setEmpty();
            for (int i = 0; i < array.size(); i++) {
                Cell element = target.add();
                if (!array.get(i).isNull()) {
                    Cell fitted = fit.get().apply(array.get(i));
                    element.setValue(element instanceof BytesCell ? fitted.value() : codecs.toText(fitted));
                }
            }
            return target;
        };
    }
}
