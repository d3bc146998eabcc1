package dev.cannery.jdbc.internal.dialect;

import dev.cannery.api.codec.Codecs;
import dev.cannery.api.codec.ValueWriter;
import dev.cannery.api.data.BooleanCell;
import dev.cannery.api.data.Buffer;
import dev.cannery.api.data.Cell;
import dev.cannery.api.data.DateCell;
import dev.cannery.api.data.DecimalCell;
import dev.cannery.api.data.DoubleCell;
import dev.cannery.api.data.IntegerCell;
import dev.cannery.api.data.Kind;
import dev.cannery.api.data.SliceCell;
import dev.cannery.api.data.TimeCell;
import dev.cannery.api.data.TimestampCell;
import dev.cannery.jdbc.api.DatabaseColumn;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Values in PostgreSQL's binary form, each after its length. */
final class PostgresBinary {
    /** PostgreSQL counts days and microseconds from the year 2000. */
    private static final int EPOCH_DAY = 10_957;

    private static final long EPOCH_SECOND = EPOCH_DAY * 86_400L;
    private static final int JSONB_VERSION = 1;
    private static final int NEGATIVE = 0x4000;
    /** A numeric is a list of digits to the base 10,000. */
    private static final int GROUP = 4;

    private PostgresBinary() {}

    /** Writes the cells that a column's {@link Fit} gives, if its type is one of those here. */
    static Optional<ValueWriter> writer(DatabaseColumn column, Codecs codecs) {
        return column.declared().array() ? Optional.empty() : Optional.ofNullable(scalar(column, codecs));
    }

    private static @Nullable ValueWriter scalar(DatabaseColumn column, Codecs codecs) {
        return switch (column.declared().name()) {
            case "boolean" -> (cell, out) -> fixed(((BooleanCell) cell).get() ? 1 : 0, 1, out);
            case "smallint", "integer", "bigint" -> {
                int length = column.type().bits() / Byte.SIZE;
                yield (cell, out) -> fixed(((IntegerCell) cell).get(), length, out);
            }
            case "real" ->
                (cell, out) -> fixed(Float.floatToIntBits((float) ((DoubleCell) cell).get()), Float.BYTES, out);
            case "double precision" ->
                (cell, out) -> fixed(Double.doubleToLongBits(((DoubleCell) cell).get()), Double.BYTES, out);
            case "numeric" -> column.type().kind() == Kind.DECIMAL ? numeric(codecs) : null;
            case "text", "character varying", "character", "bytea", "json" ->
                (cell, out) -> {
                    SliceCell slice = (SliceCell) cell;
                    out.appendBigEndian(slice.length(), Integer.BYTES);
                    out.append(slice.array(), slice.offset(), slice.length());
                };
            case "jsonb" ->
                (cell, out) -> {
                    SliceCell slice = (SliceCell) cell;
                    out.appendBigEndian(1L + slice.length(), Integer.BYTES);
                    out.append(JSONB_VERSION);
                    out.append(slice.array(), slice.offset(), slice.length());
                };
            case "date" -> (cell, out) -> fixed(((DateCell) cell).epochDay() - (long) EPOCH_DAY, Integer.BYTES, out);
            case "time without time zone" ->
                (cell, out) -> fixed(((TimeCell) cell).nanoOfDay() / 1000, Long.BYTES, out);
            case "timestamp without time zone", "timestamp with time zone" ->
                (cell, out) -> {
                    TimestampCell time = (TimestampCell) cell;
                    fixed((time.epochSecond() - EPOCH_SECOND) * 1_000_000 + time.nano() / 1000, Long.BYTES, out);
                };
            default -> null;
        };
    }

    private static void fixed(long value, int length, Buffer out) {
        out.appendBigEndian(length, Integer.BYTES);
        out.appendBigEndian(value, length);
    }

    private static ValueWriter numeric(Codecs codecs) {
        ValueWriter integers = codecs.textWriter(Kind.INTEGER);
        ValueWriter decimals = codecs.textWriter(Kind.DECIMAL);
        return (cell, out) -> numeric(cell, cell instanceof DecimalCell ? decimals : integers, out);
    }

    /** Goes by the number's text, which is alike for integers and for decimals of any width, and then overwrites it. */
    private static void numeric(Cell cell, ValueWriter text, Buffer out) {
        int start = out.length();
        text.write(cell, out);
        int end = out.length();
        boolean negative = out.array()[start] == '-';
        int first = negative ? start + 1 : start;
        int scale = cell instanceof DecimalCell ? cell.type().scale() : 0;
        int point = scale == 0 ? end : end - scale - 1;
        int wholeGroups = (point - first + GROUP - 1) / GROUP;
        int groups = wholeGroups + (scale + GROUP - 1) / GROUP;
        out.appendBigEndian((4L + groups) * Short.BYTES, Integer.BYTES);
        out.appendBigEndian(groups, Short.BYTES);
        out.appendBigEndian(wholeGroups - 1L, Short.BYTES);
        out.appendBigEndian(negative ? NEGATIVE : 0, Short.BYTES);
        out.appendBigEndian(scale, Short.BYTES);
        for (int at = point - GROUP * wholeGroups; at < end; at += at + GROUP == point ? GROUP + 1 : GROUP) {
            int group = 0;
            for (int i = at; i < at + GROUP; i++) {
                group = group * 10 + (i < first || i >= end ? 0 : out.array()[i] - '0');
            }
            out.appendBigEndian(group, Short.BYTES);
        }
        System.arraycopy(out.array(), end, out.array(), start, out.length() - end);
        out.setLength(start + out.length() - end);
    }
}
