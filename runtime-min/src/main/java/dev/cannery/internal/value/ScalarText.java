package dev.cannery.internal.value;

import dev.cannery.api.data.BooleanCell;
import dev.cannery.api.data.Buffer;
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

/** Prints the values that hold no others. */
public final class ScalarText {
    private static final long NANOS_PER_SECOND = 1_000_000_000;

    private ScalarText() {}

    /** A double as JavaScript writes it. */
    public static void write(double value, Buffer out) {
        Doubles.write(value, false, out);
    }

    /** Appends a scalar that is not null. The separator stands between a timestamp's date and time. */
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
        } else {
            Base64Text.write((BytesCell) cell, out);
        }
    }

    private static void write(IntegerCell cell, Buffer out) {
        if (cell.get() < 0 && cell.type().isUnsigned()) {
            out.append(Long.toUnsignedString(cell.get()));
        } else {
            Digits.write(cell.get(), out);
        }
    }

    private static void write(DecimalCell cell, Buffer out) {
        if (cell.hasUnscaled()) {
            Unscaled.write(cell.unscaled(), cell.type().scale(), out);
        } else {
            out.append(cell.get().toPlainString());
        }
    }

    public static void write(DoubleCell cell, Buffer out) {
        Doubles.write(cell.get(), cell.type().kind() == Kind.FLOAT, out);
    }

    /**
     * A writer of one kind, for a loop over columns. Its virtual call keeps the JIT from inlining every kind into that
     * loop, which takes longer to compile than a large file takes to write.
     */
    public static KindWriter writer(Kind kind, char separator) {
        return switch (kind) {
            case INTEGER ->
                new KindWriter() {
                    @Override
                    public void write(Cell cell, Buffer out) {
                        ScalarText.write((IntegerCell) cell, out);
                    }
                };
            case DECIMAL ->
                new KindWriter() {
                    @Override
                    public void write(Cell cell, Buffer out) {
                        ScalarText.write((DecimalCell) cell, out);
                    }
                };
            case DATE ->
                new KindWriter() {
                    @Override
                    public void write(Cell cell, Buffer out) {
                        Times.writeDate(((DateCell) cell).epochDay(), out);
                    }
                };
            case TIMESTAMP, TIMESTAMP_TZ ->
                new KindWriter() {
                    @Override
                    public void write(Cell cell, Buffer out) {
                        Times.writeTimestamp((TimestampCell) cell, separator, out);
                    }
                };
            default ->
                new KindWriter() {
                    @Override
                    public void write(Cell cell, Buffer out) {
                        ScalarText.write(cell, separator, out);
                    }
                };
        };
    }
}
