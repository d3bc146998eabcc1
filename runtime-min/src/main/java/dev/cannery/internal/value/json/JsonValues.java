package dev.cannery.internal.value.json;

import dev.cannery.api.data.Buffer;
import dev.cannery.api.data.Cell;
import dev.cannery.api.data.Row;
import dev.cannery.api.data.Type;

/** Values as JSON text, with no options. A hot loop should keep a {@link JsonWriter} instead. */
public final class JsonValues {
    private JsonValues() {}

    /** Appends a cell, which may be null. */
    public static void write(Cell cell, Buffer out) {
        new JsonWriter(cell.type(), false).write(cell, out);
    }

    public static String format(Cell cell) {
        Buffer out = new Buffer(64);
        write(cell, out);
        return out.toString();
    }

    /** A row as one object, in which a hidden value is {@code "***"}. */
    public static String format(Row row, boolean hideSensitive) {
        Buffer out = new Buffer(256);
        new JsonWriter(Type.struct(row.schema().columns()), hideSensitive).write(row, out);
        return out.toString();
    }
}
