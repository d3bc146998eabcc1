package dev.cannery.internal.value.json;

import dev.cannery.api.data.ArrayCell;
import dev.cannery.api.data.Buffer;
import dev.cannery.api.data.Cell;
import dev.cannery.api.data.Column;
import dev.cannery.api.data.DoubleCell;
import dev.cannery.api.data.JsonCell;
import dev.cannery.api.data.Kind;
import dev.cannery.api.data.MapCell;
import dev.cannery.api.data.Row;
import dev.cannery.api.data.Schema;
import dev.cannery.api.data.StructCell;
import dev.cannery.api.data.TextCell;
import dev.cannery.api.data.Type;
import dev.cannery.internal.value.KindWriter;
import dev.cannery.internal.value.ScalarText;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes values of one type, or rows of a struct's columns, as JSON on one line. Immutable. */
public final class JsonWriter {
    private static final EncodedText NULL = new EncodedText("null");
    private static final EncodedText HIDDEN = new EncodedText("\"***\"");

    private final KindWriter writer;

    public JsonWriter(Type type, boolean hideSensitive) {
        writer = writer(type, hideSensitive);
    }

    /** A writer of rows, which hides nothing. */
    public JsonWriter(Schema schema) {
        this(Type.struct(schema.columns()), false);
    }

    public void write(Row row, Buffer out) {
        Structs columns = (Structs) writer;
        out.append('{');
        for (int i = 0; i < row.size(); i++) {
            columns.writeMember(i, row.cell(i), out);
        }
        out.append('}');
    }

    public void write(Cell cell, Buffer out) {
        write(writer, cell, out);
    }

    private static void write(KindWriter writer, Cell cell, Buffer out) {
        if (cell.isNull()) {
            NULL.write(out);
        } else {
            writer.write(cell, out);
        }
    }

    private static KindWriter writer(Type type, boolean hideSensitive) {
        return switch (type.kind()) {
            case STRING -> new Texts();
            case BOOLEAN, INTEGER, DECIMAL -> ScalarText.writer(type.kind(), 'T');
            case FLOAT, DOUBLE -> new Numbers();
            case BYTES, DATE, TIME, TIMESTAMP, TIMESTAMP_TZ -> new Quoted(type.kind());
            case JSON -> new Documents();
            case STRUCT -> new Structs(type.fields(), hideSensitive);
            case ARRAY -> new Elements(writer(type.element(), hideSensitive));
            case MAP ->
                new Entries(
                        type.key().kind() == Kind.STRING
                                ? new Texts()
                                : new Quoted(type.key().kind()),
                        writer(type.value(), hideSensitive));
        };
    }

    private static final class Texts extends KindWriter {
        @Override
        public void write(Cell cell, Buffer out) {
            TextCell text = (TextCell) cell;
            JsonStrings.write(text.array(), text.offset(), text.offset() + text.length(), out);
        }
    }

    /** JSON has no number for infinity or NaN, so those are text. */
    private static final class Numbers extends KindWriter {
        private final Quoted quoted = new Quoted(Kind.DOUBLE);

        @Override
        public void write(Cell cell, Buffer out) {
            DoubleCell number = (DoubleCell) cell;
            if (Double.isFinite(number.get())) {
                ScalarText.write(number, out);
            } else {
                quoted.write(number, out);
            }
        }
    }

    /** Values whose text needs no escape. */
    private static final class Quoted extends KindWriter {
        private final KindWriter text;

        Quoted(Kind kind) {
            text = ScalarText.writer(kind, 'T');
        }

        @Override
        public void write(Cell cell, Buffer out) {
            out.append('"');
            text.write(cell, out);
            out.append('"');
        }
    }

    private static final class Documents extends KindWriter {
        @Override
        public void write(Cell cell, Buffer out) {
            JsonCell json = (JsonCell) cell;
            out.append(json.array(), json.offset(), json.length());
        }
    }

    private static final class Structs extends KindWriter {
        /** What stands before each value, such as {@code ,"name":}. */
        private final EncodedText[] keys;
        /** Null for a field that is hidden. */
        private final @Nullable KindWriter[] fields;

        Structs(List<Column> columns, boolean hideSensitive) {
            keys = new EncodedText[columns.size()];
            fields = new KindWriter[columns.size()];
            for (int i = 0; i < keys.length; i++) {
                Column column = columns.get(i);
                fields[i] = hideSensitive && column.sensitive() ? null : writer(column.type(), hideSensitive);
                Buffer key = new Buffer(32);
                if (i > 0) {
                    key.append(',');
                }
                JsonStrings.write(column.name(), key);
                key.append(':');
                keys[i] = new EncodedText(key.toString());
            }
        }

        @Override
        public void write(Cell cell, Buffer out) {
            StructCell struct = (StructCell) cell;
            out.append('{');
            for (int i = 0; i < keys.length; i++) {
                writeMember(i, struct.field(i), out);
            }
            out.append('}');
        }

        void writeMember(int index, Cell value, Buffer out) {
            keys[index].write(out);
            KindWriter field = fields[index];
            if (field == null) {
                HIDDEN.write(out);
            } else {
                JsonWriter.write(field, value, out);
            }
        }
    }

    private static final class Elements extends KindWriter {
        private final KindWriter elements;

        Elements(KindWriter elements) {
            this.elements = elements;
        }

        @Override
        public void write(Cell cell, Buffer out) {
            ArrayCell array = (ArrayCell) cell;
            out.append('[');
            for (int i = 0; i < array.size(); i++) {
                if (i > 0) {
                    out.append(',');
                }
                JsonWriter.write(elements, array.get(i), out);
            }
            out.append(']');
        }
    }

    private static final class Entries extends KindWriter {
        private final KindWriter keys;
        private final KindWriter values;

        Entries(KindWriter keys, KindWriter values) {
            this.keys = keys;
            this.values = values;
        }

        @Override
        public void write(Cell cell, Buffer out) {
            MapCell map = (MapCell) cell;
            out.append('{');
            for (int i = 0; i < map.size(); i++) {
                if (i > 0) {
                    out.append(',');
                }
                keys.write(map.key(i), out);
                out.append(':');
                JsonWriter.write(values, map.value(i), out);
            }
            out.append('}');
        }
    }
}
