package dev.cannery.parquet.internal.write;

import dev.cannery.api.data.Type;
import dev.cannery.parquet.internal.LittleEndian;
import java.util.List;
import org.apache.parquet.format.SchemaElement;

/** A leaf of the file's schema, with its highest definition and repetition levels. */
record StoredColumn(List<String> path, SchemaElement element, Type type, int definition, int repetition, int width) {
    /** The width of values that each start with their length. */
    static final int VARIABLE = 0;

    StoredColumn(List<String> path, SchemaElement element, Type type, int definition, int repetition) {
        this(path, element, type, definition, repetition, widthOf(element));
    }

    /** How many bytes a plain value takes; a boolean, until it is packed, takes one. */
    private static int widthOf(SchemaElement element) {
        return switch (element.getType()) {
            case BOOLEAN -> 1;
            case INT32, FLOAT -> Integer.BYTES;
            case INT64, DOUBLE -> Long.BYTES;
            case FIXED_LEN_BYTE_ARRAY, INT96 -> element.getType_length();
            case BYTE_ARRAY -> VARIABLE;
        };
    }

    /** How many bytes stand before a slice's own. */
    int prefix() {
        return width == VARIABLE ? Integer.BYTES : 0;
    }

    /** Where the plain slice that starts at an index ends. */
    int end(byte[] slices, int start) {
        return start + (width == VARIABLE ? Integer.BYTES + LittleEndian.intAt(slices, start) : width);
    }

    boolean hasBits() {
        return width == 1;
    }

    /** Whether its values are runs of bytes, rather than numbers. */
    boolean hasSlices() {
        return width == VARIABLE || width > Long.BYTES;
    }
}
