package dev.cannery.parquet.internal.write;

import dev.cannery.api.data.Buffer;
import dev.cannery.parquet.internal.LittleEndian;

/** Whole rows of one column: a byte for each level, and the values in Parquet's plain encoding, booleans as bytes. */
final class ColumnBuffer {
    final Buffer repetitions = new Buffer(0);
    final Buffer definitions = new Buffer(64);
    final Buffer values = new Buffer(64);
    private final boolean repeated;
    private int keptLevels;
    private int keptBytes;

    ColumnBuffer(StoredColumn column) {
        repeated = column.repetition() > 0;
    }

    /** Where the plain value that starts at an index ends. */
    static int end(byte[] values, int start, int width) {
        return start + (width == StoredColumn.VARIABLE ? Integer.BYTES + LittleEndian.intAt(values, start) : width);
    }

    void addLevels(int repetition, int definition) {
        if (repeated) {
            repetitions.append(repetition);
        }
        definitions.append(definition);
    }

    void addInt(int value) {
        LittleEndian.addInt(value, values);
    }

    void addLong(long value) {
        LittleEndian.addLong(value, values);
    }

    /** The number of entries, null or not. */
    int count() {
        return definitions.length();
    }

    int size() {
        return repetitions.length() + definitions.length() + values.length();
    }

    /** Marks the end of a whole row. */
    void keep() {
        keptLevels = definitions.length();
        keptBytes = values.length();
    }

    /** Forgets what came after the last whole row. */
    void undo() {
        repetitions.setLength(repeated ? keptLevels : 0);
        definitions.setLength(keptLevels);
        values.setLength(keptBytes);
    }

    /** Moves all its rows to the end of another buffer. */
    void drainTo(ColumnBuffer other) {
        other.repetitions.append(repetitions.array(), 0, repetitions.length());
        other.definitions.append(definitions.array(), 0, definitions.length());
        other.values.append(values.array(), 0, values.length());
        clear();
    }

    void clear() {
        keptLevels = 0;
        keptBytes = 0;
        undo();
    }
}
