package dev.cannery.parquet.internal.read;

import dev.cannery.api.codec.Codecs;
import dev.cannery.api.codec.ValueParser;
import dev.cannery.api.codec.ValueWriter;
import dev.cannery.api.data.BadRowException;
import dev.cannery.api.data.Buffer;
import dev.cannery.api.data.Cell;
import dev.cannery.api.data.Column;
import dev.cannery.api.data.DateCell;
import dev.cannery.api.data.DecimalCell;
import dev.cannery.api.data.DoubleCell;
import dev.cannery.api.data.IntegerCell;
import dev.cannery.api.data.Kind;
import dev.cannery.api.data.SliceCell;
import dev.cannery.api.data.TimestampCell;
import dev.cannery.api.data.Type;
import dev.cannery.api.plan.TextOptions;
import dev.cannery.api.run.RunContext;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What becomes of a value whose declared type is not the file's. None of it rounds. */
final class ValueConversions {
    private static final long FIRST_GREGORIAN_DAY = LocalDate.of(1582, 10, 15).toEpochDay();

    /** Until 1900, Spark's two calendars also differ in their zones' offsets. */
    private static final long FIRST_SAFE_SECOND = LocalDate.of(1900, 1, 1).toEpochDay() * 86_400;

    final Codecs plain;
    private final Codecs declaredSpelling;
    private final Codecs inZone;
    private final TextOptions options;
    private final @Nullable ZoneId timeZone;

    ValueConversions(RunContext context, TextOptions options) {
        this.options = options;
        plain = Codecs.of(context);
        declaredSpelling = plain.with(options);
        inZone = plain.with(new TextOptions(
                Optional.empty(),
                Optional.empty(),
                options.timeZone(),
                Optional.empty(),
                Optional.empty(),
                Optional.empty(),
                Optional.empty()));
        timeZone = options.timeZone().map(context::resolve).map(ZoneId::of).orElse(null);
    }

    /** The zone in which a zoneless timestamp is an instant. */
    String zone() {
        return timeZone == null ? "UTC" : timeZone.getId();
    }

    /** The conversion between two types, for one thread; or null if no value of the one is a value of the other. */
    @Nullable
    Conversion between(Type stored, Type declared, String name) {
        Column column = new Column(name, declared);
        Kind from = stored.kind();
        Kind to = declared.kind();
        if (from == Kind.JSON && to != Kind.STRING) {
            ValueParser json = declaredSpelling.jsonParser(column);
            return (value, into) -> {
                SliceCell text = (SliceCell) value;
                json.parse(text.array(), text.offset(), text.offset() + text.length(), into);
            };
        } else if (from == Kind.STRING || (from == Kind.INTEGER && isTemporal(to) && hasFormat(name, to))) {
            return throughText(declaredSpelling, stored, column);
        } else if (to == Kind.JSON) {
            return (value, into) -> into.setValue(plain.toJson(value));
        } else if (to == Kind.STRING || (from == Kind.INTEGER && to == Kind.BOOLEAN)) {
            return throughText(plain, stored, column);
        } else if (from.isNumber() && to.isNumber()) {
            return this::number;
        } else if (from == Kind.TIME || to == Kind.TIME || !isTemporal(from) || !isTemporal(to)) {
            return null;
        } else if (from == to || (from != Kind.DATE && to != Kind.DATE && (timeZone == null || to == Kind.TIMESTAMP))) {
            return (value, into) -> into.copyFrom(value);
        }
        return throughText(inZone, stored, column);
    }

    static boolean isTemporal(Kind kind) {
        return kind == Kind.DATE || kind == Kind.TIME || kind == Kind.TIMESTAMP || kind == Kind.TIMESTAMP_TZ;
    }

    /** Whether a format is declared for a column of a kind of date or time. */
    private boolean hasFormat(String column, Kind kind) {
        return options.formats().orElse(Map.of()).containsKey(column)
                || (kind != Kind.TIME
                        && (kind == Kind.DATE ? options.dateFormat() : options.timestampFormat()).isPresent());
    }

    private static Conversion throughText(Codecs codecs, Type stored, Column column) {
        ValueWriter writer = codecs.textWriter(stored.kind());
        ValueParser parser = codecs.textParser(column);
        Buffer text = new Buffer(64);
        return (value, into) -> {
            text.setLength(0);
            writer.write(value, text);
            parser.parseQuoted(text.array(), 0, text.length(), into);
        };
    }

    /** Refuses the days on which Spark's legacy calendar differs from ours. */
    Conversion fromLegacyCalendar(Conversion then) {
        return (value, into) -> {
            if ((value instanceof DateCell date && date.epochDay() < FIRST_GREGORIAN_DAY)
                    || (value instanceof TimestampCell moment && moment.epochSecond() < FIRST_SAFE_SECOND)) {
                throw new BadRowException(
                        "Spark wrote this file in its legacy calendar, in which so early a value means another time;"
                                + " rewrite it in the rebase mode CORRECTED",
                        plain.toText(value));
            }
            then.apply(value, into);
        };
    }

    /** A number fits if it keeps its exact value or, being a fraction, its written digits. */
    private void number(Cell from, Cell into) {
        if (from instanceof DoubleCell number && (!Double.isFinite(number.get()) || number.get() == 0)) {
            if (into instanceof DoubleCell cell) {
                cell.set(number.get());
                return;
            } else if (number.get() != 0) {
                throw misfit(from, into);
            }
        }
        BigDecimal value = written(from);
        if (into instanceof DoubleCell cell) {
            cell.set(from instanceof DoubleCell number ? number.get() : value.doubleValue());
            if (exact(cell).compareTo(exact(from)) != 0 && written(cell).compareTo(value) != 0) {
                throw misfit(from, into);
            }
        } else if (into instanceof DecimalCell cell) {
            cell.set(value);
        } else if (value.stripTrailingZeros().scale() <= 0) {
            into.setValue(value.toBigInteger());
        } else {
            throw misfit(from, into);
        }
    }

    private BigDecimal written(Cell number) {
        return number instanceof DoubleCell cell && cell.get() != Math.rint(cell.get())
                ? new BigDecimal(plain.toText(cell))
                : exact(number);
    }

    private static BigDecimal exact(Cell number) {
        if (number instanceof DoubleCell cell) {
            return new BigDecimal(cell.get());
        } else if (number instanceof IntegerCell cell) {
            return cell.get() < 0 && cell.type().isUnsigned()
                    ? new BigDecimal(Long.toUnsignedString(cell.get()))
                    : BigDecimal.valueOf(cell.get());
        }
        return ((DecimalCell) number).get();
    }

    private BadRowException misfit(Cell from, Cell into) {
        return new BadRowException(
                "expected " + into.type().nullable() + ", which cannot hold this exactly", plain.toText(from));
    }
}
