package dev.cannery.jdbc.internal.dialect;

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
import dev.cannery.internal.value.Words;
import dev.cannery.internal.value.text.TextValues;
import dev.cannery.jdbc.internal.database.DatabaseColumn;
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
    static Optional<ValueWriter> writer(DatabaseColumn column) {
        return column.declared().array() ? Optional.empty() : Optional.ofNullable(scalar(column));
    }

    private static @Nullable ValueWriter scalar(DatabaseColumn column) {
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
            case "numeric" -> column.type().kind() == Kind.DECIMAL ? PostgresBinary::numeric : null;
            case "text", "character varying", "character", "bytea", "json" ->
                (cell, out) -> {
                    SliceCell slice = (SliceCell) cell;
                    append(slice.length(), Integer.BYTES, out);
                    out.append(slice.array(), slice.offset(), slice.length());
                };
            case "jsonb" ->
                (cell, out) -> {
                    SliceCell slice = (SliceCell) cell;
                    append(1L + slice.length(), Integer.BYTES, out);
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
        append(length, Integer.BYTES, out);
        append(value, length, out);
    }

    /** Appends a number's lowest bytes, the highest of them first. */
    static void append(long value, int length, Buffer out) {
        Words.set(out.reserve(Long.BYTES), out.length(), Long.reverseBytes(value << (Long.SIZE - Byte.SIZE * length)));
        out.setLength(out.length() + length);
    }

    /** Goes by the number's text, which is alike for integers and for decimals of any width, and then overwrites it. */
    private static void numeric(Cell cell, Buffer out) {
        int start = out.length();
        if (cell instanceof DecimalCell decimal) {
            TextValues.write(decimal, out);
        } else {
            TextValues.write((IntegerCell) cell, out);
        }
        int end = out.length();
        boolean negative = out.array()[start] == '-';
        int first = negative ? start + 1 : start;
        int scale = cell instanceof DecimalCell ? cell.type().scale() : 0;
        int point = scale == 0 ? end : end - scale - 1;
        int wholeGroups = (point - first + GROUP - 1) / GROUP;
        int groups = wholeGroups + (scale + GROUP - 1) / GROUP;
        append((4L + groups) * Short.BYTES, Integer.BYTES, out);
        append(groups, Short.BYTES, out);
        append(wholeGroups - 1L, Short.BYTES, out);
        append(negative ? NEGATIVE : 0, Short.BYTES, out);
        append(scale, Short.BYTES, out);
        for (int at = point - GROUP * wholeGroups; at < end; at += at + GROUP == point ? GROUP + 1 : GROUP) {
            int group = 0;
            for (int i = at; i < at + GROUP; i++) {
                group = group * 10 + (i < first || i >= end ? 0 : out.array()[i] - '0');
            }
            append(group, Short.BYTES, out);
        }
        System.arraycopy(out.array(), end, out.array(), start, out.length() - end);
        out.setLength(start + out.length() - end);
    }
}
