package dev.cannery.parquet.internal.write;

import dev.cannery.api.data.ArrayCell;
import dev.cannery.api.data.BadRowException;
import dev.cannery.api.data.BooleanCell;
import dev.cannery.api.data.Cell;
import dev.cannery.api.data.Column;
import dev.cannery.api.data.DateCell;
import dev.cannery.api.data.DecimalCell;
import dev.cannery.api.data.DoubleCell;
import dev.cannery.api.data.IntegerCell;
import dev.cannery.api.data.Kind;
import dev.cannery.api.data.MapCell;
import dev.cannery.api.data.SliceCell;
import dev.cannery.api.data.StructCell;
import dev.cannery.api.data.TimeCell;
import dev.cannery.api.data.TimestampCell;
import dev.cannery.api.data.Type;
import dev.cannery.parquet.internal.Resolution;
import java.util.function.Function;
import org.apache.parquet.format.SchemaElement;

/** Spreads one field's values over its columns, with the levels from which a reader puts them together again. */
final class Shredder {
    private final String name;
    private final Type type;
    private final Kind kind;
    private final boolean narrow;
    private final int fixedLength;
    private final int definition;
    private final int repetition;
    private final int firstColumn;
    private final int endColumn;
    private final Shredder[] parts;
    private final Resolution resolution;
    private final Function<Cell, String> text;

    /**
     * @param definition the level of a value that is not null
     * @param repetition how many lists the field is in
     * @param parts a struct's fields, an array's element, or a map's key and value
     */
    Shredder(
            Column field,
            SchemaElement element,
            int definition,
            int repetition,
            int firstColumn,
            int endColumn,
            Shredder[] parts,
            Resolution resolution,
            Function<Cell, String> text) {
        this.name = field.name();
        this.type = field.type();
        this.kind = type.kind();
        this.narrow = element.getType() == org.apache.parquet.format.Type.INT32;
        this.fixedLength = element.getType_length();
        this.definition = definition;
        this.repetition = repetition;
        this.firstColumn = firstColumn;
        this.endColumn = endColumn;
        this.parts = parts;
        this.resolution = resolution;
        this.text = text;
    }

    /** Writes a column or a struct's field, which a bad row then names. */
    void writeNamed(Cell cell, int repeats, ColumnBuffer[] buffers) {
        try {
            write(cell, repeats, buffers);
        } catch (BadRowException e) {
            throw e.in(name);
        }
    }

    /** Takes as {@code repeats} the depth of the list that this value continues, or 0 if it continues none. */
    private void write(Cell cell, int repeats, ColumnBuffer[] buffers) {
        if (cell.isNull()) {
            if (!type.isNullable()) {
                throw new BadRowException("expected " + type + ", but there is no value");
            }
            writeNothing(repeats, definition - 1, buffers);
        } else if (parts.length == 0) {
            ColumnBuffer buffer = buffers[firstColumn];
            buffer.addLevels(repeats, definition);
            writeScalar(cell, buffer);
        } else {
            writeNested(cell, repeats, buffers);
        }
    }

    private void writeNested(Cell cell, int repeats, ColumnBuffer[] buffers) {
        if (cell instanceof StructCell struct) {
            for (int i = 0; i < parts.length; i++) {
                parts[i].writeNamed(struct.field(i), repeats, buffers);
            }
        } else if (cell instanceof ArrayCell array && array.size() > 0) {
            for (int i = 0; i < array.size(); i++) {
                parts[0].write(array.get(i), i == 0 ? repeats : repetition + 1, buffers);
            }
        } else if (cell instanceof MapCell map && map.size() > 0) {
            for (int i = 0; i < map.size(); i++) {
                parts[0].write(map.key(i), i == 0 ? repeats : repetition + 1, buffers);
                parts[1].write(map.value(i), i == 0 ? repeats : repetition + 1, buffers);
            }
        } else {
            writeNothing(repeats, definition, buffers);
        }
    }

    private void writeNothing(int repeats, int defined, ColumnBuffer[] buffers) {
        for (int column = firstColumn; column < endColumn; column++) {
            buffers[column].addLevels(repeats, defined);
        }
    }

    private void writeScalar(Cell cell, ColumnBuffer out) {
        switch (kind) {
            case BOOLEAN -> out.values.append(((BooleanCell) cell).get() ? 1 : 0);
            case INTEGER -> writeInteger(((IntegerCell) cell).get(), out);
            case FLOAT -> out.addInt(Float.floatToRawIntBits((float) ((DoubleCell) cell).get()));
            case DOUBLE -> out.addLong(Double.doubleToRawLongBits(((DoubleCell) cell).get()));
            case DECIMAL -> writeDecimal((DecimalCell) cell, out);
            case DATE -> out.addInt(((DateCell) cell).epochDay());
            case TIME -> writeInteger(units(((TimeCell) cell).nanoOfDay(), cell), out);
            case TIMESTAMP, TIMESTAMP_TZ -> out.addLong(sinceEpoch((TimestampCell) cell));
            case STRING, BYTES, JSON -> {
                SliceCell slice = (SliceCell) cell;
                out.addInt(slice.length());
                out.values.append(slice.array(), slice.offset(), slice.length());
            }
            case ARRAY, MAP, STRUCT -> throw new IllegalStateException(type + " is not one column");
        }
    }

    private void writeInteger(long value, ColumnBuffer out) {
        if (narrow) {
            out.addInt((int) value);
        } else {
            out.addLong(value);
        }
    }

    private void writeDecimal(DecimalCell cell, ColumnBuffer out) {
        if (cell.isCompact()) {
            writeInteger(cell.unscaled(), out);
            return;
        }
        byte[] digits = cell.get().unscaledValue().toByteArray();
        for (int i = digits.length; i < fixedLength; i++) {
            out.values.append(digits[0] >> 7);
        }
        out.values.append(digits);
    }

    private long units(long nanos, Cell cell) {
        long units = nanos == 0 ? 0 : nanos / resolution.nanos;
        if (units * resolution.nanos != nanos) {
            throw new BadRowException(
                    "this has more digits than the file's time_unit holds; set time_unit: "
                            + (nanos % Resolution.MICROS.nanos == 0 ? "micros" : "nanos"),
                    text.apply(cell));
        }
        return units;
    }

    private long sinceEpoch(TimestampCell cell) {
        long fraction = units(cell.nano(), cell);
        // Counting from the second nearer to 1970 keeps the product in range whenever the sum is.
        int borrow = cell.epochSecond() < 0 ? 1 : 0;
        try {
            return Math.addExact(
                    Math.multiplyExact(cell.epochSecond() + borrow, resolution.perSecond),
                    fraction - (long) borrow * resolution.perSecond);
        } catch (ArithmeticException e) {
            throw new BadRowException(
                    "time_unit: nanos reaches only from 1677-09-21 to 2262-04-11; use micros, or cast the column to string",
                    text.apply(cell));
        }
    }
}
