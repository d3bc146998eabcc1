package dev.cannery.internal.format.json;

import dev.cannery.api.data.Buffer;
import dev.cannery.api.data.Row;
import dev.cannery.api.data.Schema;
import dev.cannery.internal.file.TextOutputFormat;
import dev.cannery.internal.value.json.JsonWriter;

/** Writes an object on each line, bare or as the elements of one array. */
final class RowWriting implements TextOutputFormat.Writing {
    private final JsonWriter writer;
    private final boolean array;

    RowWriting(Schema schema, boolean array) {
        this.writer = new JsonWriter(schema);
        this.array = array;
    }

    @Override
    public TextOutputFormat.Encoder encoder(Row row) {
        return new TextOutputFormat.Encoder() {
            @Override
            public void encode(Buffer out) {
                if (array) {
                    out.append(',');
                    out.append('\n');
                }
                writer.write(row, out);
                if (!array) {
                    out.append('\n');
                }
            }
        };
    }

    @Override
    public void begin(Buffer out) {
        if (array) {
            out.append('[');
        }
    }

    @Override
    public int separatorLength() {
        return array ? 1 : 0;
    }

    @Override
    public void end(Buffer out, boolean empty) {
        if (array) {
            out.append(empty ? "]\n" : "\n]\n");
        }
    }
}
