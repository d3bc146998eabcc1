package dev.cannery.internal.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cannery.api.data.BooleanCell;
import dev.cannery.api.data.BytesCell;
import dev.cannery.api.data.Cell;
import dev.cannery.api.data.DateCell;
import dev.cannery.api.data.DecimalCell;
import dev.cannery.api.data.DoubleCell;
import dev.cannery.api.data.IntegerCell;
import dev.cannery.api.data.Kind;
import dev.cannery.api.data.TextCell;
import dev.cannery.api.data.TimeCell;
import dev.cannery.api.data.TimestampCell;
import dev.cannery.internal.value.json.JsonValues;
import java.util.Base64;

/** Values as the text of CSV cells, with no options and no quoting. */
public final class TextValues {
    private static final long NANOS_PER_SECOND = 1_000_000_000;

    private static final ThreadLocal<TextParser> SCALARS = ThreadLocal.withInitial(() -> TextRules.DEFAULT.parser());

    private TextValues() {}

    /** Reads text as a quoted cell is read, so empty text is null only outside columns of text and bytes. */
    public static void parse(String text, Cell into) {
        if (into instanceof TextCell cell) {
            cell.set(text);
        } else {
            byte[] bytes = text.getBytes(UTF_8);
            parse(bytes, 0, bytes.length, into);
        }
    }

    /** As {@link #parse(String, Cell)}, from UTF-8. The cell may borrow the bytes. */
    public static void parse(byte[] bytes, int from, int to, Cell into) {
        // A nested value may borrow its parser's buffers, so it gets a parser of its own.
        Kind kind = into.type().kind();
        TextParser parser = kind == Kind.JSON || kind.isNested() ? TextRules.DEFAULT.parser() : SCALARS.get();
        parser.parseQuoted(bytes, from, to, into);
    }

    /** The text of a cell that is not null. */
    public static String format(Cell cell) {
        Buffer out = new Buffer(32);
        write(cell, out);
        return out.toString();
    }

    /** A double as JavaScript writes it. */
    public static String format(double value) {
        Buffer out = new Buffer(32);
        Doubles.write(value, false, out);
        return out.toString();
    }

    /** Appends the text of a cell that is not null. */
    public static void write(Cell cell, Buffer out) {
        write(cell, ' ', out);
    }

    /** As {@link #write(Cell, Buffer)}, with the character that stands between a timestamp's date and time. */
    public static void write(Cell cell, char separator, Buffer out) {
        if (cell instanceof TextCell text) {
            out.append(text.array(), text.offset(), text.length());
        } else if (cell instanceof IntegerCell integer) {
            write(integer, out);
        } else if (cell instanceof DecimalCell decimal) {
            write(decimal, out);
        } else if (cell instanceof DoubleCell number) {
            write(number, out);
        } else if (cell instanceof DateCell date) {
            Times.writeDate(date.epochDay(), out);
        } else if (cell instanceof TimestampCell timestamp) {
            Times.writeTimestamp(timestamp, separator, out);
        } else if (cell instanceof BooleanCell flag) {
            out.append(flag.get() ? Booleans.TRUE : Booleans.FALSE);
        } else if (cell instanceof TimeCell time) {
            Times.writeTime(
                    (int) (time.nanoOfDay() / NANOS_PER_SECOND), (int) (time.nanoOfDay() % NANOS_PER_SECOND), out);
        } else if (cell instanceof BytesCell bytes) {
            out.append(Base64.getEncoder().encode(bytes.get()));
        } else {
            JsonValues.write(cell, out);
        }
    }

    public static void write(IntegerCell cell, Buffer out) {
        if (cell.get() < 0 && cell.type().isUnsigned()) {
            out.append(Long.toUnsignedString(cell.get()));
        } else {
            Digits.write(cell.get(), out);
        }
    }

    public static void write(DecimalCell cell, Buffer out) {
        if (cell.isCompact()) {
            Digits.write(cell.unscaled(), cell.type().scale(), out);
        } else {
            out.append(cell.get().toPlainString());
        }
    }

    public static void write(DoubleCell cell, Buffer out) {
        Doubles.write(cell.get(), cell.type().kind() == Kind.FLOAT, out);
    }
}
