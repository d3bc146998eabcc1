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

    private static final int FIRST_ENTRIES = 64;

    /** A column that gets to so many entries with hardly a repetition has too many for a dictionary. */
    private static final int TRIAL_ENTRIES = 1 << 12;

    /** The entries, in the order of their indices. */
    final ColumnBuffer entries;

    private final StoredColumn column;

    /** The two words of each entry's key, and where its slice starts. */
    private long[] keys = {};

    private int[] starts = {};

    /** Open addressing; a slot holds an entry's index plus one. */
    private int[] slots = {};

    /** How many values have got an index, and where in the current buffer the next slice starts. */
    private long seen;

    private int nextSlice;

    ValueDictionary(StoredColumn column) {
        this.column = column;
        entries = new ColumnBuffer(column);
    }

    int size() {
        return entries.count;
    }

    void clear() {
        entries.clear();
        seen = 0;
        Arrays.fill(slots, 0);
    }

    /** Frees all that only serves to find entries, when no more values will get an index before it is cleared. */
    void stopIndexing() {
        keys = new long[0];
        slots = new int[0];
    }

    /** Appends the index of each value; or gives false, and appends none, if the dictionary is full or hopeless. */
    boolean addIndices(ColumnBuffer values, Buffer indices) {
        byte[] target = indices.reserve(Character.BYTES * values.count);
        nextSlice = 0;
        for (int done = 0; done < values.count; ) {
            boolean hopeless = size() == TRIAL_ENTRIES && seen + done < size() + size() / 32;
            if (hopeless || size() == MOST_ENTRIES || entries.size > MOST_BYTES) {
                return false;
            } else if (size() == starts.length || slots.length == 0) {
                grow();
            }
            int limit = size() < TRIAL_ENTRIES ? Math.min(starts.length, TRIAL_ENTRIES) : starts.length;
            done = column.hasSlices()
                    ? findSlices(values.slices, done, values.count, limit, target, indices.length())
                    : findNumbers(values.numbers, done, values.count, limit, target, indices.length());
        }
        seen += values.count;
        indices.setLength(indices.length() + Character.BYTES * values.count);
        return true;
    }

    /** Takes a range of values until there are {@code limit} entries, and gives the place at which it has stopped. */
    private int findNumbers(long[] numbers, int from, int to, int limit, byte[] target, int start) {
        int[] table = slots;
        long[] known = entries.numbers;
        int i = from;
        for (; ((i - to) & (entries.count - limit)) < 0; i++) {
            long number = numbers[i];
            int slot = home(number, 0);
            while (table[slot] != 0 && known[table[slot] - 1] != number) {
                slot = (slot + 1) & (table.length - 1);
            }
            if (table[slot] == 0) {
                known[entries.count] = number;
                table[slot] = ++entries.count;
            }
            LittleEndian.setChar(target, start + Character.BYTES * i, table[slot] - 1);
        }
        return i;
    }

    private int findSlices(byte[] bytes, int from, int to, int limit, byte[] target, int start) {
        int[] table = slots;
        int prefix = column.prefix();
        int at = nextSlice;
        int i = from;
        for (; ((i - to) & (entries.count - limit) & (entries.size - MOST_BYTES - 1)) < 0; i++) {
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
            LittleEndian.setChar(target, start + Character.BYTES * i, index);
            at = end;
        }
        nextSlice = at;
        return i;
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
        int capacity = slots.length == 0 ? FIRST_ENTRIES : 4 * starts.length;
        starts = Arrays.copyOf(starts, capacity);
        keys = Arrays.copyOf(keys, column.hasSlices() ? 2 * capacity : 0);
        entries.numbers = Arrays.copyOf(entries.numbers, column.hasSlices() ? 0 : capacity);
        slots = new int[capacity * (capacity < TRIAL_ENTRIES ? 8 : 2)]; // A collision costs a misprediction.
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
