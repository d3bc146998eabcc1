package dev.cannery.internal.json;

import dev.cannery.api.data.ArrayCell;
import dev.cannery.api.data.BooleanCell;
import dev.cannery.api.data.Cell;
import dev.cannery.api.data.Column;
import dev.cannery.api.data.DecimalCell;
import dev.cannery.api.data.DoubleCell;
import dev.cannery.api.data.IntegerCell;
import dev.cannery.api.data.JsonCell;
import dev.cannery.api.data.Kind;
import dev.cannery.api.data.MapCell;
import dev.cannery.api.data.Row;
import dev.cannery.api.data.Schema;
import dev.cannery.api.data.StructCell;
import dev.cannery.api.data.TextCell;
import dev.cannery.api.data.Type;
import dev.cannery.internal.text.Buffer;
import dev.cannery.internal.text.TextValues;
import java.util.List;

/** Writes values of one type, or rows of a struct's columns, as JSON on one line. Immutable. */
public final class JsonWriter {
    private static final Phrase NULL = new Phrase("null");
    private static final Phrase HIDDEN = new Phrase("\"***\"");

    /** The writers of a struct's fields, or the one of an array's or a map's values. */
    private final JsonWriter[] parts;
    /** What stands before each of a struct's values, such as {@code ,"name":}. */
    private final Phrase[] keys;

    private final boolean hidden;

    public JsonWriter(Type type, boolean hideSensitive) {
        this(type, hideSensitive, false);
    }

    /** A writer of rows, which hides nothing. */
    public JsonWriter(Schema schema) {
        this(Type.struct(schema.columns()), false);
    }

    private JsonWriter(Type type, boolean hideSensitive, boolean hidden) {
        this.hidden = hidden;
        List<Column> fields = type.kind() == Kind.STRUCT ? type.fields() : List.of();
        keys = new Phrase[fields.size()];
        if (type.kind() == Kind.ARRAY || type.kind() == Kind.MAP) {
            Type part = type.kind() == Kind.ARRAY ? type.element() : type.value();
            parts = new JsonWriter[] {new JsonWriter(part, hideSensitive)};
            return;
        }
        parts = new JsonWriter[fields.size()];
        for (int i = 0; i < parts.length; i++) {
            Column field = fields.get(i);
            parts[i] = new JsonWriter(field.type(), hideSensitive, hideSensitive && field.sensitive());
            Buffer key = new Buffer(32);
            if (i > 0) {
                key.append(',');
            }
            JsonStrings.write(field.name(), key);
            key.append(':');
            keys[i] = new Phrase(key.toString());
        }
    }

    public void write(Row row, Buffer out) {
        out.append('{');
        for (int i = 0; i < parts.length; i++) {
            keys[i].write(out);
            parts[i].write(row.cell(i), out);
        }
        out.append('}');
    }

    public void write(Cell cell, Buffer out) {
        if (hidden) {
            HIDDEN.write(out);
        } else if (cell.isNull()) {
            NULL.write(out);
        } else if (cell instanceof TextCell text) {
            JsonStrings.write(text.array(), text.offset(), text.offset() + text.length(), out);
        } else if (cell instanceof IntegerCell integer) {
            TextValues.write(integer, out);
        } else if (cell instanceof DecimalCell decimal) {
            TextValues.write(decimal, out);
        } else if (cell instanceof DoubleCell number && Double.isFinite(number.get())) {
            TextValues.write(number, out);
        } else if (cell instanceof BooleanCell) {
            TextValues.write(cell, out);
        } else if (cell.type().kind().isNested()) {
            writeNested(cell, out);
        } else {
            writeAsText(cell, out);
        }
    }

    /** Dates, times, bytes and the numbers that JSON lacks, none of which needs an escape. */
    private static void writeAsText(Cell cell, Buffer out) {
        out.append('"');
        TextValues.write(cell, 'T', out);
        out.append('"');
    }

    private void writeNested(Cell cell, Buffer out) {
        if (cell instanceof StructCell struct) {
            out.append('{');
            for (int i = 0; i < parts.length; i++) {
                keys[i].write(out);
                parts[i].write(struct.field(i), out);
            }
            out.append('}');
        } else if (cell instanceof ArrayCell array) {
            out.append('[');
            for (int i = 0; i < array.size(); i++) {
                if (i > 0) {
                    out.append(',');
                }
                parts[0].write(array.get(i), out);
            }
            out.append(']');
        } else if (cell instanceof MapCell map) {
            writeMap(map, out);
        } else {
            JsonCell json = (JsonCell) cell;
            out.append(json.array(), json.offset(), json.length());
        }
    }

    private void writeMap(MapCell map, Buffer out) {
        out.append('{');
        for (int i = 0; i < map.size(); i++) {
            if (i > 0) {
                out.append(',');
            }
            if (map.key(i) instanceof TextCell key) {
                JsonStrings.write(key.array(), key.offset(), key.offset() + key.length(), out);
            } else {
                writeAsText(map.key(i), out);
            }
            out.append(':');
            parts[0].write(map.value(i), out);
        }
        out.append('}');
    }
}
