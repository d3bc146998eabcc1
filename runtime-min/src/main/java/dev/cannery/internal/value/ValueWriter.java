package dev.cannery.internal.value;

import dev.cannery.api.data.Cell;
import dev.cannery.api.data.DateCell;
import dev.cannery.api.data.DecimalCell;
import dev.cannery.api.data.IntegerCell;
import dev.cannery.api.data.Kind;
import dev.cannery.api.data.TimestampCell;

/**
 * Writes the values of one kind, none of them null.
 *
 * <p>A loop over columns calls one of these for each, where it could have asked each cell what it is. The virtual call
 * keeps the JIT from inlining every kind into that loop, which took it longer to compile than a large file takes to write.
 */
public interface ValueWriter {
    void write(Cell cell, Buffer out);

    /** Writes what {@link TextValues#write(Cell, Buffer)} does. */
    static ValueWriter of(Kind kind) {
        return of(kind, ' ');
    }

    /** Writes what {@link TextValues#write(Cell, char, Buffer)} does. */
    static ValueWriter of(Kind kind, char separator) {
        return switch (kind) {
            case INTEGER ->
                new ValueWriter() {
                    @Override
                    public void write(Cell cell, Buffer out) {
                        TextValues.write((IntegerCell) cell, out);
                    }
                };
            case DECIMAL ->
                new ValueWriter() {
                    @Override
                    public void write(Cell cell, Buffer out) {
                        TextValues.write((DecimalCell) cell, out);
                    }
                };
            case DATE ->
                new ValueWriter() {
                    @Override
                    public void write(Cell cell, Buffer out) {
                        Times.writeDate(((DateCell) cell).epochDay(), out);
                    }
                };
            case TIMESTAMP, TIMESTAMP_TZ ->
                new ValueWriter() {
                    @Override
                    public void write(Cell cell, Buffer out) {
                        Times.writeTimestamp((TimestampCell) cell, separator, out);
                    }
                };
            default ->
                new ValueWriter() {
                    @Override
                    public void write(Cell cell, Buffer out) {
                        TextValues.write(cell, separator, out);
                    }
                };
        };
    }
}
