package dev.cannery.parquet.internal.write;

import dev.cannery.api.data.Cell;
import dev.cannery.api.data.Column;
import dev.cannery.api.data.Schema;
import dev.cannery.api.data.Type;
import dev.cannery.api.run.RunException;
import dev.cannery.parquet.internal.Resolution;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.ListType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.MapType;
import org.apache.parquet.format.SchemaElement;

/** How a table is laid out in a file: the footer's schema, its columns, and the shredders that fill them. */
public final class FileLayout {
    /** Levels are buffered as bytes. */
    private static final int HIGHEST_LEVEL = 255;

    final List<SchemaElement> elements = new ArrayList<>();
    final List<StoredColumn> columns = new ArrayList<>();
    final Shredder[] shredders;
    private final Resolution resolution;
    private final Function<Cell, String> text;

    private FileLayout(Schema schema, Resolution resolution, Function<Cell, String> text) {
        this.resolution = resolution;
        this.text = text;
        elements.add(new SchemaElement("schema").setNum_children(schema.size()));
        shredders = fields(schema.columns(), List.of(), 0, 0);
    }

    /**
     * Throws a {@link RunException} if Parquet cannot hold such a table.
     *
     * @param text spells a value that is refused
     */
    public static FileLayout of(Schema schema, Resolution resolution, Function<Cell, String> text) {
        return new FileLayout(schema, resolution, text);
    }

    /** An empty buffer for each column. */
    ColumnBuffer[] newBuffers() {
        ColumnBuffer[] buffers = new ColumnBuffer[columns.size()];
        for (int i = 0; i < buffers.length; i++) {
            buffers[i] = new ColumnBuffer(columns.get(i));
        }
        return buffers;
    }

    private Shredder[] fields(List<Column> fields, List<String> path, int definition, int repetition) {
        if (fields.isEmpty()) {
            throw new RunException("Parquet cannot hold "
                    + (path.isEmpty() ? "a table without columns" : "'" + path.get(0) + "', a struct without fields"));
        }
        Shredder[] shredders = new Shredder[fields.size()];
        for (int i = 0; i < shredders.length; i++) {
            shredders[i] = field(fields.get(i), path, definition, repetition);
        }
        return shredders;
    }

    private Shredder field(Column field, List<String> parent, int parentDefinition, int repetition) {
        Type type = field.type();
        List<String> path = below(parent, field.name());
        int definition = parentDefinition + (type.isNullable() ? 1 : 0);
        if (definition > HIGHEST_LEVEL) {
            throw new RunException("column '" + path.get(0) + "' nests too deeply for Parquet");
        }
        SchemaElement element = new SchemaElement(field.name())
                .setRepetition_type(type.isNullable() ? FieldRepetitionType.OPTIONAL : FieldRepetitionType.REQUIRED);
        elements.add(element);
        int first = columns.size();
        Shredder[] parts =
                switch (type.kind()) {
                    case STRUCT -> {
                        element.setNum_children(type.fields().size());
                        yield fields(type.fields(), path, definition, repetition);
                    }
                    case ARRAY -> {
                        element.setConverted_type(ConvertedType.LIST).setLogicalType(LogicalType.LIST(new ListType()));
                        List<Column> each = List.of(new Column("element", type.element()));
                        yield repeated(element, each, below(path, "list"), definition, repetition);
                    }
                    case MAP -> {
                        element.setConverted_type(ConvertedType.MAP).setLogicalType(LogicalType.MAP(new MapType()));
                        List<Column> each = List.of(new Column("key", type.key()), new Column("value", type.value()));
                        yield repeated(element, each, below(path, "key_value"), definition, repetition);
                    }
                    default -> {
                        Annotations.describe(type, resolution, element);
                        columns.add(new StoredColumn(path, element, type, definition, repetition));
                        yield new Shredder[0];
                    }
                };
        return new Shredder(field, definition, repetition, first, columns.size(), parts, resolution, text);
    }

    private Shredder[] repeated(
            SchemaElement outer, List<Column> each, List<String> path, int definition, int repetition) {
        outer.setNum_children(1);
        elements.add(new SchemaElement(path.get(path.size() - 1))
                .setRepetition_type(FieldRepetitionType.REPEATED)
                .setNum_children(each.size()));
        return fields(each, path, definition + 1, repetition + 1);
    }

    private static List<String> below(List<String> path, String name) {
        List<String> longer = new ArrayList<>(path);
        longer.add(name);
        return longer;
    }
}
