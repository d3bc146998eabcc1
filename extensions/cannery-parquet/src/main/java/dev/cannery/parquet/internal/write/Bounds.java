package dev.cannery.parquet.internal.write;

import dev.cannery.api.data.Buffer;
import dev.cannery.api.data.Kind;
import dev.cannery.parquet.internal.LittleEndian;
import java.util.Arrays;
import org.apache.parquet.format.Statistics;

/** The least and the greatest value of a column, in its type's order, by which query engines skip row groups. */
final class Bounds {
    /** Longer bounds would bloat the footer, and are left out. */
    private static final int LONGEST = 256;

    private final StoredColumn column;
    private final boolean floating;

    /** The least and the greatest {@linkplain #key key} of a number, or {@linkplain #leadingKey leading key} of a slice. */
    private long low = Long.MAX_VALUE;

    private long high = Long.MIN_VALUE;

    /** The least and the greatest slice so far. */
    private final Buffer least = new Buffer(0);

    private final Buffer greatest = new Buffer(0);

    Bounds(StoredColumn column) {
        this.column = column;
        Kind kind = column.type().kind();
        floating = kind == Kind.FLOAT || kind == Kind.DOUBLE;
    }

    void add(ColumnBuffer values) {
        if (column.hasSlices()) {
            addSlices(values.slices, values.size);
        } else {
            addNumbers(values.numbers, values.count);
        }
    }

    private void addNumbers(long[] numbers, int count) {
        long negated = floating ? Long.MAX_VALUE : 0;
        long flipped = column.type().isUnsigned() ? Long.MIN_VALUE : 0;
        long lowest = low;
        long highest = high;
        for (int i = 0; i < count; i++) {
            long key = key(numbers[i], negated, flipped);
            lowest = Math.min(lowest, key);
            highest = Math.max(highest, key);
        }
        low = lowest;
        high = highest;
    }

    /** A number's bits as a long of the same order, or the other way round. NaNs lie beyond the infinities. */
    private static long key(long bits, long negated, long flipped) {
        return bits ^ (negated & (bits >> 63)) ^ flipped;
    }

    /** Most slices are settled by their leading keys. */
    private void addSlices(byte[] bytes, int size) {
        for (int at = 0; at < size; ) {
            int from = at + column.prefix();
            at = column.end(bytes, at);
            long key = leadingKey(bytes, from, at - from);
            if (key <= low || key >= high) {
                addCandidate(key, bytes, from, at);
            }
        }
    }

    /** A slice's first eight bytes as a long of the same order. They are unsigned, but a wide decimal's first has its sign. */
    private long leadingKey(byte[] bytes, int from, int length) {
        int half = 4 * Math.min(length, Long.BYTES);
        long word = Long.reverseBytes(LittleEndian.longAt(bytes, from)) & ~(-1L >>> half >>> half);
        return column.prefix() == 0 ? word : word ^ Long.MIN_VALUE;
    }

    private void addCandidate(long key, byte[] bytes, int from, int to) {
        boolean first = low > high;
        if (first || key < low || (key == low && compare(bytes, from, to, least) < 0)) {
            low = key;
            replace(least, bytes, from, to);
        }
        if (first || key > high || (key == high && compare(bytes, from, to, greatest) > 0)) {
            high = key;
            replace(greatest, bytes, from, to);
        }
    }

    private static int compare(byte[] bytes, int from, int to, Buffer bound) {
        return Arrays.compareUnsigned(bytes, from, to, bound.array(), 0, bound.length());
    }

    private static void replace(Buffer bound, byte[] bytes, int from, int to) {
        bound.setLength(0);
        bound.append(bytes, from, to - from);
    }

    void record(Statistics statistics) {
        if (column.hasSlices()) {
            if (low <= high && Math.max(least.length(), greatest.length()) <= LONGEST) {
                statistics.setMin_value(least.take()).setMax_value(greatest.take());
            }
        } else if (low <= high && !(floating && (Double.isNaN(fraction(low)) || Double.isNaN(fraction(high))))) {
            statistics.setMin_value(bound(low, true)).setMax_value(bound(high, false));
        }
    }

    private double fraction(long key) {
        long bits = key(key, Long.MAX_VALUE, 0);
        return column.width() == Long.BYTES ? Double.longBitsToDouble(bits) : Float.intBitsToFloat((int) bits);
    }

    /** A floating zero has the sign that takes in the other zero too. */
    private byte[] bound(long key, boolean lower) {
        byte[] bytes = new byte[Long.BYTES];
        LittleEndian.setLong(
                bytes, 0, key(key, floating ? Long.MAX_VALUE : 0, column.type().isUnsigned() ? Long.MIN_VALUE : 0));
        if (floating && fraction(key) == 0) {
            bytes[column.width() - 1] = (byte) (lower ? 0x80 : 0);
        }
        return Arrays.copyOf(bytes, column.width());
    }
}
