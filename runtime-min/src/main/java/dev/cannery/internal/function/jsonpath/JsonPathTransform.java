package dev.cannery.internal.function.jsonpath;

import dev.cannery.api.data.ArrayCell;
import dev.cannery.api.data.BadRowException;
import dev.cannery.api.data.Cell;
import dev.cannery.api.data.Column;
import dev.cannery.api.data.JsonCell;
import dev.cannery.api.data.Kind;
import dev.cannery.api.data.Row;
import dev.cannery.api.data.SliceCell;
import dev.cannery.api.data.TextCell;
import dev.cannery.api.data.Type;
import dev.cannery.api.run.Output;
import dev.cannery.api.run.Transform;
import dev.cannery.api.run.TransformContext;
import dev.cannery.internal.value.TextBuilder;
import dev.cannery.internal.value.TextRules;
import dev.cannery.internal.value.json.JsonCursor;
import dev.cannery.internal.value.json.JsonNode;
import dev.cannery.internal.value.json.JsonReader;
import dev.cannery.internal.value.json.JsonWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** The runtime of {@code json_path}. */
public final class JsonPathTransform implements Transform {
    private final Output output;
    private final Column from;
    private final Cell source;
    private final JsonWriter writer;
    private final TextBuilder json = new TextBuilder();
    private final JsonCell written = (JsonCell) Cell.of(Type.JSON);
    private final JsonCursor cursor = new JsonCursor();
    private final List<Pick> picks = new ArrayList<>();

    /** Fills each column by the path at the same index. */
    public JsonPathTransform(TransformContext context, Column from, List<Column> columns, List<String> paths) {
        this.from = from;
        output = context.output();
        source = context.input().cell(from);
        writer = new JsonWriter(from.type(), false);
        for (int i = 0; i < columns.size(); i++) {
            picks.add(new Pick(
                    columns.get(i), JsonPath.parse(paths.get(i)), output.row().cell(columns.get(i))));
        }
    }

    @Override
    public void process(Row input) {
        SliceCell text = source instanceof SliceCell slice ? slice : written();
        JsonNode document = null;
        for (int i = 0; i < picks.size(); i++) {
            Pick pick = picks.get(i);
            boolean sought = !source.isNull() && pick.path.seek(text, cursor);
            document = sought || document != null || source.isNull() ? document : parse(text);
            try {
                if (sought) {
                    pick.fill(cursor);
                } else {
                    pick.fill(document);
                }
            } catch (BadRowException e) {
                throw e.in(pick.name);
            }
        }
        output.emit();
    }

    /** The JSON of a source that is not text. */
    private SliceCell written() {
        writer.write(source, json.begin().buffer());
        json.finish(written);
        return written;
    }

    private JsonNode parse(SliceCell text) {
        try {
            return JsonNode.parse(text.array(), text.offset(), text.offset() + text.length());
        } catch (BadRowException e) {
            throw new BadRowException(e.reason(), source).in(from.name());
        }
    }

    private static final class Pick {
        private final String name;
        private final JsonPath path;
        private final Cell cell;
        private final JsonReader reader;
        private final JsonCell text = (JsonCell) Cell.of(Type.JSON);
        private final JsonReader textReader = new JsonReader(Type.JSON, TextRules.DEFAULT.parser());

        Pick(Column column, JsonPath path, Cell cell) {
            this.name = column.name();
            this.path = path;
            this.cell = cell;
            Type type = column.type();
            reader = new JsonReader(
                    !path.isSingular() && type.kind() == Kind.ARRAY ? type.element() : type,
                    TextRules.DEFAULT.parser());
        }

        void fill(JsonCursor value) {
            if (value.isAbsent()) {
                cell.setNull();
            } else if (cell instanceof TextCell string && value.isNested()) {
                value.read(textReader, text);
                string.view(text.array(), text.offset(), text.length());
            } else {
                value.read(reader, cell);
            }
        }

        void fill(@Nullable JsonNode document) {
            List<JsonNode> matches = document == null ? List.of() : path.select(document);
            if (document == null || (matches.isEmpty() && !path.reaches(document))) {
                cell.setNull();
            } else if (path.isSingular()) {
                read(matches.get(0), cell);
            } else if (cell instanceof ArrayCell array) {
                array.setEmpty();
                for (JsonNode match : matches) {
                    read(match, array.add());
                }
            } else {
                StringJoiner all = new StringJoiner(",", "[", "]");
                for (JsonNode match : matches) {
                    all.add(match.toString());
                }
                read(JsonNode.parse(all.toString()), cell);
            }
        }

        /** Text takes an array or an object as its JSON, since text is the type when none is given. */
        private void read(JsonNode value, Cell into) {
            if (into instanceof TextCell string && (value.isArray() || value.isObject())) {
                textReader.read(value, text);
                string.set(text.array(), text.offset(), text.length());
            } else {
                reader.read(value, into);
            }
        }
    }
}
