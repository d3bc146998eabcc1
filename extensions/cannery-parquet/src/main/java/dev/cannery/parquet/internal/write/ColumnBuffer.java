package dev.cannery.parquet.internal.write;

import dev.cannery.parquet.internal.LittleEndian;
import java.util.Arrays;

/**
 * Whole rows of one column: a byte for each level, and the values. A number's bits are a {@code long}; text, bytes and wide
 * decimals are <em>slices</em>, which stand one after another in Parquet's plain encoding.
 */
final class ColumnBuffer {
    private static final int SHORT = 4 * Long.BYTES;

    final StoredColumn column;
    byte[] repetitions = {};
    byte[] definitions = {};
    long[] numbers = {};

    /** It always has padding past its {@link #size}. */
    byte[] slices = new byte[LittleEndian.PADDING];

    int size;

    /** The number of entries, and of those among them that have a value. */
    int entries;

    int count;

    /** How many entries go on with the row of an earlier one. */
    private int continuing;

    ColumnBuffer(StoredColumn column) {
        this.column = column;
    }

    /** The size of the values in the plain encoding. */
    int plainSize() {
        return column.hasSlices() ? size : count * column.width();
    }

    /** Makes room for so many more entries. */
    void reserve(int more) {
        if (more > definitions.length - entries) {
            int capacity = Math.max(Math.addExact(entries, more), entries + entries / 2);
            numbers = Arrays.copyOf(numbers, column.hasSlices() ? 0 : capacity);
            repetitions = Arrays.copyOf(repetitions, column.repetition() > 0 ? capacity : 0);
            definitions = Arrays.copyOf(definitions, capacity);
        }
    }

    private void reserveBytes(int more) {
        if (more > slices.length - LittleEndian.PADDING - size) {
            slices = Arrays.copyOf(slices, Math.max(Math.addExact(size, more + LittleEndian.PADDING), size + size / 2));
        }
    }

    /** Adds an entry. Its value, if it has one, must follow. */
    void addLevels(int repetition, int definition) {
        reserve(1);
        if (column.repetition() > 0) {
            repetitions[entries] = (byte) repetition;
            continuing += repetition > 0 ? 1 : 0;
        }
        definitions[entries++] = (byte) definition;
    }

    /** @param present 1, or 0 to add nothing: nulls are not predictable, so there is no branch for them */
    void addNumber(long bits, int present) {
        numbers[count] = bits;
        count += present;
    }

    /** Adds a slice of any length, with that length before it; or nothing, as {@link #addNumber} does. */
    void addSlice(byte[] source, int from, int fullLength, int present) {
        int length = fullLength & -present;
        reserveBytes(Integer.BYTES + length);
        byte[] target = slices;
        int at = size + Integer.BYTES;
        LittleEndian.setInt(target, size, length);
        if (length <= SHORT && from <= source.length - SHORT) { // For so few bytes, a call costs more than the copying.
            LittleEndian.setLong(target, at, LittleEndian.longAt(source, from));
            LittleEndian.setLong(target, at + 8, LittleEndian.longAt(source, from + 8));
            if (length > SHORT / 2) {
                LittleEndian.setLong(target, at + 16, LittleEndian.longAt(source, from + 16));
                LittleEndian.setLong(target, at + 24, LittleEndian.longAt(source, from + 24));
            }
        } else {
            System.arraycopy(source, from, target, at, length);
        }
        size += (Integer.BYTES + length) & -present;
        count += present;
    }

    /** Adds a slice that is in the plain encoding already. */
    void addPlain(byte[] source, int from, int to) {
        reserveBytes(to - from);
        System.arraycopy(source, from, slices, size, to - from);
        size += to - from;
        count++;
    }

    /** Adds a number in two's complement, the most significant byte first, widened to the column's fixed length. */
    void addDigits(byte[] digits) {
        reserveBytes(column.width());
        int start = size + column.width() - digits.length;
        Arrays.fill(slices, size, start, (byte) (digits[0] >> 7));
        System.arraycopy(digits, 0, slices, start, digits.length);
        size += column.width();
        count++;
    }

    /** Forgets all but so many rows. */
    void truncate(int rows) {
        while (entries - continuing > rows) {
            entries--;
            continuing -= column.repetition() > 0 && repetitions[entries] != 0 ? 1 : 0;
        }
        count = 0;
        size = 0;
        for (int i = 0; i < entries; i++) {
            if (definitions[i] == (byte) column.definition()) {
                count++;
                size = column.hasSlices() ? column.end(slices, size) : 0;
            }
        }
    }

    /** Moves all its rows to the end of another buffer. */
    void drainTo(ColumnBuffer other) {
        other.reserve(entries);
        other.reserveBytes(size);
        System.arraycopy(definitions, 0, other.definitions, other.entries, entries);
        if (column.repetition() > 0) {
            System.arraycopy(repetitions, 0, other.repetitions, other.entries, entries);
        }
        if (column.hasSlices()) {
            System.arraycopy(slices, 0, other.slices, other.size, size);
        } else {
            System.arraycopy(numbers, 0, other.numbers, other.count, count);
        }
        other.entries += entries;
        other.continuing += continuing;
        other.count += count;
        other.size += size;
        clear();
    }

    void clear() {
        entries = 0;
        continuing = 0;
        count = 0;
        size = 0;
    }
}
