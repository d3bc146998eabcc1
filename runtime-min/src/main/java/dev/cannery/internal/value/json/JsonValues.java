package dev.cannery.internal.value.json;

import dev.cannery.api.data.Buffer;
import dev.cannery.api.data.Cell;
import dev.cannery.api.data.Row;
import dev.cannery.api.data.Type;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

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

    /** Says what JSON is to make of a value of an expression or a script, at some depth. */
    public interface Form {
        /** A string, a list or a map; or anything else, such as a {@code CharBuffer}, whose text stands bare. */
        @Nullable
        Object of(@Nullable Object value, int depth);
    }

    /** A value that is in no cell. */
    public static String format(@Nullable Object value, Form form) {
        Buffer out = new Buffer(64);
        write(value, form, 0, out);
        return out.toString();
    }

    private static void write(@Nullable Object value, Form form, int depth, Buffer out) {
        Object json = form.of(value, depth);
        int first = out.length() + 1;
        if (json instanceof String text) {
            JsonStrings.write(text, out);
        } else if (json instanceof List<?> list) {
            out.append('[');
            for (Object element : list) {
                out.append(out.length() == first ? "" : ",");
                write(element, form, depth + 1, out);
            }
            out.append(']');
        } else if (json instanceof Map<?, ?> map) {
            out.append('{');
            for (Map.Entry<?, ?> member : map.entrySet()) {
                out.append(out.length() == first ? "" : ",");
                JsonStrings.write(String.valueOf(form.of(member.getKey(), depth)), out);
                out.append(':');
                write(member.getValue(), form, depth + 1, out);
            }
            out.append('}');
        } else {
            out.append(String.valueOf(json));
        }
    }
}
