package dev.cannery.parquet.internal.write;

import dev.cannery.api.data.Type;
import java.util.List;
import org.apache.parquet.format.SchemaElement;

/** A leaf of the file's schema, with its highest definition and repetition levels. */
record StoredColumn(List<String> path, SchemaElement element, Type type, int definition, int repetition) {
    /** The width of values that each start with their length. */
    static final int VARIABLE = 0;

    /** How many bytes a value takes in a {@link ColumnBuffer}. */
    int width() {
        return switch (element.getType()) {
            case BOOLEAN -> 1;
            case INT32, FLOAT -> Integer.BYTES;
            case INT64, DOUBLE -> Long.BYTES;
            case FIXED_LEN_BYTE_ARRAY, INT96 -> element.getType_length();
            case BYTE_ARRAY -> VARIABLE;
        };
    }
}
