package dev.cannery.parquet.internal.write;

import dev.cannery.api.data.Buffer;
import dev.cannery.parquet.internal.LittleEndian;
import java.util.Arrays;

/**
 * The distinct values of one column of a row group, each named by an index of two bytes.
 *
 * <p>An entry is found by a key of two words. A number, or a slice of up to 15 bytes, is its own key, so nothing else need be
 * compared; a longer slice has its hash and its length there.
 */
final class ValueDictionary {
    private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;
    private static final int MOST_ENTRIES = 1 << 16;
    private static final int MOST_BYTES = 1 << 20;
    private static final int SHORT = 2 * Long.BYTES - 1;

    /** How many values one call of a hot loop takes. Room for them is made beforehand, which keeps the loop small. */
    private static final int STRETCH = 128;

    /** The entries, in the order of their indices. */
    final ColumnBuffer entries;

    private final StoredColumn column;

    /** The two words of each entry's key, and where its slice starts. */
    private long[] keys = {};

    private int[] starts = {};

    /** Open addressing; a slot holds an entry's index plus one. */
    private int[] slots = {};

    ValueDictionary(StoredColumn column) {
        this.column = column;
        entries = new ColumnBuffer(column);
    }

    int size() {
        return entries.count;
    }

    void clear() {
        entries.clear();
        Arrays.fill(slots, 0);
    }

    /** Appends the index of each value; or gives false, and appends none, if they may not all find room. */
    boolean addIndices(ColumnBuffer values, Buffer indices) {
        byte[] target = indices.reserve(Character.BYTES * values.count);
        int slice = 0;
        for (int from = 0; from < values.count; from += STRETCH) {
            int count = Math.min(STRETCH, values.count - from);
            if (size() + count > MOST_ENTRIES || entries.size > MOST_BYTES) {
                return false;
            } else if (size() + count > starts.length) {
                grow();
            }
            int to = indices.length() + Character.BYTES * from;
            if (column.hasSlices()) {
                slice = findSlices(values.slices, slice, count, target, to);
            } else {
                findNumbers(values.numbers, from, count, target, to);
            }
        }
        indices.setLength(indices.length() + Character.BYTES * values.count);
        return true;
    }

    private void findNumbers(long[] numbers, int from, int count, byte[] target, int to) {
        int[] table = slots;
        long[] known = entries.numbers;
        for (int i = 0; i < count; i++) {
            long number = numbers[from + i];
            int slot = home(number, 0);
            while (table[slot] != 0 && known[table[slot] - 1] != number) {
                slot = (slot + 1) & (table.length - 1);
            }
            if (table[slot] == 0) {
                known[entries.count] = number;
                table[slot] = ++entries.count;
            }
            LittleEndian.setChar(target, to + Character.BYTES * i, table[slot] - 1);
        }
    }

    /** Takes so many slices from a place, and gives the place after them. */
    private int findSlices(byte[] bytes, int from, int count, byte[] target, int to) {
        int[] table = slots;
        int prefix = column.prefix();
        int at = from;
        for (int i = 0; i < count; i++) {
            int end = column.end(bytes, at);
            int length = end - at - prefix;
            long first;
            long second;
            if (length <= SHORT) {
                first = LittleEndian.longAt(bytes, at + prefix) & lowBytes(Math.min(length, Long.BYTES));
                second = LittleEndian.longAt(bytes, at + prefix + Long.BYTES)
                        & lowBytes(Math.max(length - Long.BYTES, 0));
                second |= (long) length << 56;
            } else {
                first = hash(bytes, at, end);
                second = -length;
            }
            int slot = home(first, second);
            int index = table[slot] - 1;
            while (index >= 0
                    && (((keys[2 * index] ^ first) | (keys[2 * index + 1] ^ second)) != 0
                            || (second < 0 && !isEntry(index, bytes, at, end)))) {
                slot = (slot + 1) & (table.length - 1);
                index = table[slot] - 1;
            }
            if (index < 0) {
                index = size();
                keys[2 * index] = first;
                keys[2 * index + 1] = second;
                starts[index] = entries.size;
                entries.addPlain(bytes, at, end);
                table[slot] = index + 1;
            }
            LittleEndian.setChar(target, to + Character.BYTES * i, index);
            at = end;
        }
        return at;
    }

    /** A mask of up to eight bytes. */
    private static long lowBytes(int count) {
        return ~(-1L << (4 * count) << (4 * count));
    }

    /** Takes at least eight bytes. The last word may overlap the one before it. */
    private static long hash(byte[] bytes, int from, int to) {
        long hash = 0;
        for (int at = from; at < to; at += Long.BYTES) {
            hash = Long.rotateLeft(
                    (hash ^ LittleEndian.longAt(bytes, Math.min(at, to - Long.BYTES))) * GOLDEN_RATIO, 29);
        }
        return hash;
    }

    private boolean isEntry(int index, byte[] bytes, int from, int to) {
        return Arrays.equals(entries.slices, starts[index], starts[index] + to - from, bytes, from, to);
    }

    private int home(long first, long second) {
        return (int) (((first ^ Long.rotateLeft(second * GOLDEN_RATIO, 29)) * GOLDEN_RATIO)
                >>> Long.numberOfLeadingZeros(slots.length - 1L));
    }

    private void grow() {
        int capacity = Math.max(STRETCH, 2 * starts.length);
        starts = Arrays.copyOf(starts, capacity);
        keys = Arrays.copyOf(keys, column.hasSlices() ? 2 * capacity : 0);
        entries.numbers = Arrays.copyOf(entries.numbers, column.hasSlices() ? 0 : capacity);
        slots = new int[2 * capacity];
        for (int index = 0; index < size(); index++) {
            place(index);
        }
    }

    private void place(int index) {
        int slot = column.hasSlices() ? home(keys[2 * index], keys[2 * index + 1]) : home(entries.numbers[index], 0);
        while (slots[slot] != 0) {
            slot = (slot + 1) & (slots.length - 1);
        }
        slots[slot] = index + 1;
    }

    /** Appends an entry in the plain encoding. */
    void writeEntry(int index, Buffer out) {
        if (column.hasSlices()) {
            out.append(entries.slices, starts[index], column.end(entries.slices, starts[index]) - starts[index]);
        } else {
            LittleEndian.setLong(out.reserve(Long.BYTES), out.length(), entries.numbers[index]);
            out.setLength(out.length() + column.width());
        }
    }
}
