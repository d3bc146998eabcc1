package dev.cannery.parquet.internal.write;

import dev.cannery.api.data.Buffer;
import dev.cannery.parquet.internal.LittleEndian;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The distinct values of one column of a row group, if they are few enough to be worth naming by number. */
final class ValueDictionary {
    private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;
    private static final int MOST_ENTRIES = 1 << 16;
    private static final int MOST_BYTES = 1 << 20;

    /** How often a value must occur, on average. */
    private static final int LEAST_REPEATS = 8;

    /** The entries in plain encoding. */
    final Buffer entries = new Buffer(256);

    /** For each page, the entry of each of its values. */
    final List<int[]> pages = new ArrayList<>();

    private final int width;
    private final int limit;
    private final int[] starts;

    /** Open addressing; a slot holds an entry's number plus one. */
    private final int[] slots;

    private int size;

    private ValueDictionary(int width, int limit) {
        this.width = width;
        this.limit = limit;
        starts = new int[limit + 1];
        slots = new int[4 * Integer.highestOneBit(limit)];
    }

    static @Nullable ValueDictionary of(List<ColumnBuffer> pages, int width, long values) {
        if (values < LEAST_REPEATS) {
            return null;
        }
        ValueDictionary dictionary = new ValueDictionary(width, (int) Math.min(MOST_ENTRIES, values / LEAST_REPEATS));
        for (ColumnBuffer page : pages) {
            if (!dictionary.add(page)) {
                return null;
            }
        }
        return dictionary;
    }

    int size() {
        return size;
    }

    private boolean add(ColumnBuffer page) {
        byte[] bytes = page.values.array();
        int[] numbers = new int[page.count()];
        int count = 0;
        for (int start = 0; start < page.values.length(); ) {
            int end = ColumnBuffer.end(bytes, start, width);
            int number = find(bytes, start, end);
            if (number < 0) {
                return false;
            }
            numbers[count++] = number;
            start = end;
        }
        pages.add(count == numbers.length ? numbers : Arrays.copyOf(numbers, count));
        return true;
    }

    private static int hash(byte[] bytes, int start, int end) {
        long hash = (long) end - start;
        int at = start;
        for (; at <= end - Long.BYTES; at += Long.BYTES) {
            hash = Long.rotateLeft((hash ^ LittleEndian.longAt(bytes, at)) * GOLDEN_RATIO, Integer.SIZE);
        }
        for (; at < end; at++) {
            hash = Long.rotateLeft(hash, Byte.SIZE) ^ (bytes[at] & 0xFF);
        }
        return (int) (((hash ^ (hash >>> Integer.SIZE)) * GOLDEN_RATIO) >>> Integer.SIZE);
    }

    /** A value's entry, which is added if need be; or -1 if there is no room. */
    private int find(byte[] bytes, int start, int end) {
        int mask = slots.length - 1;
        int slot = hash(bytes, start, end) & mask;
        for (; slots[slot] != 0; slot = (slot + 1) & mask) {
            int number = slots[slot] - 1;
            if (Arrays.equals(bytes, start, end, entries.array(), starts[number], starts[number + 1])) {
                return number;
            }
        }
        if (size == limit || end - start > MOST_BYTES - entries.length()) {
            return -1;
        }
        entries.append(bytes, start, end - start);
        starts[++size] = entries.length();
        slots[slot] = size;
        return size - 1;
    }
}
