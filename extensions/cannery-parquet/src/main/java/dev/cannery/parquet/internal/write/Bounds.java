package dev.cannery.parquet.internal.write;

import dev.cannery.api.data.Buffer;
import dev.cannery.api.data.Kind;
import dev.cannery.parquet.internal.LittleEndian;
import java.util.Arrays;
import org.apache.parquet.format.Statistics;
import org.jspecify.annotations.Nullable;

/** The least and the greatest value of a column, in its type's order, by which query engines skip row groups. */
final class Bounds {
    /** Longer bounds would bloat the footer, and are left out. */
    private static final int LONGEST = 256;

    private final int width;
    private final boolean floating;
    private final boolean unsigned;
    private final boolean numeric;
    private byte @Nullable [] least;
    private byte @Nullable [] greatest;
    private boolean unordered;

    Bounds(StoredColumn column) {
        Kind kind = column.type().kind();
        width = column.width();
        floating = kind == Kind.FLOAT || kind == Kind.DOUBLE;
        unsigned = column.type().isUnsigned();
        numeric = !column.element().isSetType_length() && (width == Integer.BYTES || width == Long.BYTES);
    }

    /** Takes values in plain encoding. */
    void add(Buffer values) {
        if (values.length() == 0) {
            return;
        }
        byte[] bytes = values.array();
        int low = 0;
        int high = 0;
        for (int at = 0; at < values.length(); at = ColumnBuffer.end(bytes, at, width)) {
            if (compare(bytes, at, bytes, high) > 0) {
                high = at;
            } else if (compare(bytes, at, bytes, low) < 0) {
                low = at;
            }
        }
        if (least == null || compare(bytes, low, least, 0) < 0) {
            least = Arrays.copyOfRange(bytes, low, ColumnBuffer.end(bytes, low, width));
        }
        if (greatest == null || compare(bytes, high, greatest, 0) > 0) {
            greatest = Arrays.copyOfRange(bytes, high, ColumnBuffer.end(bytes, high, width));
        }
    }

    private int compare(byte[] one, int at, byte[] other, int otherAt) {
        if (numeric) {
            return Long.compare(key(one, at), key(other, otherAt));
        }
        boolean variable = width == StoredColumn.VARIABLE;
        if (!variable && one[at] != other[otherAt]) {
            return one[at] - other[otherAt]; // A wide decimal's sign is in its first byte.
        }
        int skip = variable ? Integer.BYTES : 0;
        return Arrays.compareUnsigned(
                one,
                at + skip,
                ColumnBuffer.end(one, at, width),
                other,
                otherAt + skip,
                ColumnBuffer.end(other, otherAt, width));
    }

    /** A number as a long of the same order. */
    private long key(byte[] bytes, int at) {
        long bits = width == Long.BYTES ? LittleEndian.longAt(bytes, at) : LittleEndian.intAt(bytes, at);
        if (floating) {
            double value = width == Long.BYTES ? Double.longBitsToDouble(bits) : Float.intBitsToFloat((int) bits);
            unordered |= Double.isNaN(value);
            return bits < 0 ? bits ^ Long.MAX_VALUE : bits;
        }
        return unsigned ? bits ^ Long.MIN_VALUE : bits;
    }

    void record(Statistics statistics) {
        if (least != null && greatest != null && !unordered && Math.max(least.length, greatest.length) <= LONGEST) {
            statistics.setMin_value(bound(least, (byte) 0x80)).setMax_value(bound(greatest, (byte) 0));
        }
    }

    /** A bound has no length before it, and if it is a floating zero, the sign that takes in the other zero too. */
    private byte[] bound(byte[] value, byte signOfZero) {
        byte[] bound = Arrays.copyOfRange(value, width == StoredColumn.VARIABLE ? Integer.BYTES : 0, value.length);
        if (floating
                && (bound[width - 1] & 0x7F) == 0
                && Arrays.equals(bound, 0, width - 1, new byte[width], 1, width)) {
            bound[width - 1] = signOfZero;
        }
        return bound;
    }
}
