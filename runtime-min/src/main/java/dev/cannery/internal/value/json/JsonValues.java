package dev.cannery.internal.value.json;

import dev.cannery.api.data.Cell;
import dev.cannery.api.data.MapCell;
import dev.cannery.api.data.Row;
import dev.cannery.api.data.Type;
import dev.cannery.internal.value.Buffer;
import dev.cannery.internal.value.TextRules;

/** Values as JSON text, with no options. A hot loop should keep a {@link JsonReader} or {@link JsonWriter} instead. */
public final class JsonValues {
    private JsonValues() {}

    /** Reads one JSON value from well-formed UTF-8, or throws a {@link BadRowException}. The cell may borrow the bytes. */
    public static void parse(byte[] bytes, int from, int to, Cell into) {
        new JsonReader(into.type(), TextRules.DEFAULT.parser()).read(bytes, from, to, into);
    }

    /** Throws a {@link BadRowException} if a map repeats a key, as no object may. */
    public static void checkKeys(MapCell map) {
        JsonLayout.checkKeys(map);
    }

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
