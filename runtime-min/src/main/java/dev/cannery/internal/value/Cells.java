package dev.cannery.internal.value;

import dev.cannery.api.data.Cell;
import dev.cannery.api.data.Type;
import org.jspecify.annotations.Nullable;

/** Makes cells that are filled from the start. */
public final class Cells {
    private Cells() {}

    /** A new cell that holds a value, given in its {@linkplain Cell Java form}. */
    public static Cell holding(Type type, @Nullable Object value) {
        Cell cell = Cell.of(type);
        cell.setValue(value);
        return cell;
    }
}
