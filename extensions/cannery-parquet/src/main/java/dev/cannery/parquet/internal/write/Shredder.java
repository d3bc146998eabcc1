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

/** Spreads one field's values over its columns, with the levels from which a reader puts them together again. */
final class Shredder {
    /** What a number counts for in a batch's size, with its levels. */
    private static final int ENTRY_BYTES = 10;

    private final String name;
    private final Type type;
    private final Kind kind;
    private final int definition;
    private final int repetition;
    final int firstColumn;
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
        this.definition = definition;
        this.repetition = repetition;
        this.firstColumn = firstColumn;
        this.endColumn = endColumn;
        this.parts = parts;
        this.resolution = resolution;
        this.text = text;
    }

    /** Writes a column or a struct's field, which a bad row then names, and gives roughly its size. */
    int writeNamed(Cell cell, int repeats, ColumnBuffer[] buffers) {
        try {
            return write(cell, repeats, buffers);
        } catch (BadRowException e) {
            throw e.in(name);
        }
    }

    BadRowException refusedNull() {
        return noValue().in(name);
    }

    /** The bits that stand for the value of a column of numbers. */
    long namedBits(Cell cell) {
        try {
            return bits(cell);
        } catch (BadRowException e) {
            throw e.in(name);
        }
    }

    private BadRowException noValue() {
        return new BadRowException("expected " + type + ", but there is no value");
    }

    /** Takes as {@code repeats} the depth of the list that this value continues, or 0 if it continues none. */
    private int write(Cell cell, int repeats, ColumnBuffer[] buffers) {
        if (cell.isNull()) {
            if (!type.isNullable()) {
                throw noValue();
            }
            return writeNothing(repeats, definition - 1, buffers);
        } else if (parts.length > 0) {
            return writeNested(cell, repeats, buffers);
        }
        ColumnBuffer buffer = buffers[firstColumn];
        buffer.addLevels(repeats, definition);
        int before = buffer.size;
        if (cell instanceof SliceCell slice) {
            buffer.addSlice(slice.array(), slice.offset(), slice.length(), 1);
        } else if (cell instanceof DecimalCell decimal && !decimal.isCompact()) {
            buffer.addDigits(decimal.get().unscaledValue().toByteArray());
        } else {
            buffer.addNumber(bits(cell), 1);
        }
        return ENTRY_BYTES + buffer.size - before;
    }

    private int writeNested(Cell cell, int repeats, ColumnBuffer[] buffers) {
        int bytes = 0;
        if (cell instanceof StructCell struct) {
            for (int i = 0; i < parts.length; i++) {
                bytes += parts[i].writeNamed(struct.field(i), repeats, buffers);
            }
        } else if (cell instanceof ArrayCell array && array.size() > 0) {
            for (int i = 0; i < array.size(); i++) {
                bytes += parts[0].write(array.get(i), i == 0 ? repeats : repetition + 1, buffers);
            }
        } else if (cell instanceof MapCell map && map.size() > 0) {
            for (int i = 0; i < map.size(); i++) {
                bytes += parts[0].write(map.key(i), i == 0 ? repeats : repetition + 1, buffers);
                bytes += parts[1].write(map.value(i), i == 0 ? repeats : repetition + 1, buffers);
            }
        } else {
            bytes = writeNothing(repeats, definition, buffers);
        }
        return bytes;
    }

    private int writeNothing(int repeats, int defined, ColumnBuffer[] buffers) {
        for (int column = firstColumn; column < endColumn; column++) {
            buffers[column].addLevels(repeats, defined);
        }
        return ENTRY_BYTES / 2 * (endColumn - firstColumn);
    }

    private long bits(Cell cell) {
        if (cell instanceof TimestampCell timestamp) {
            return sinceEpoch(timestamp);
        } else if (cell instanceof DecimalCell decimal) {
            return decimal.unscaled();
        } else if (cell instanceof DateCell date) {
            return date.epochDay();
        } else if (cell instanceof DoubleCell number) {
            return kind == Kind.FLOAT
                    ? Float.floatToRawIntBits((float) number.get())
                    : Double.doubleToRawLongBits(number.get());
        } else if (cell instanceof IntegerCell integer) {
            return integer.get();
        } else if (cell instanceof BooleanCell flag) {
            return flag.get() ? 1 : 0;
        }
        return units(((TimeCell) cell).nanoOfDay(), cell);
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
