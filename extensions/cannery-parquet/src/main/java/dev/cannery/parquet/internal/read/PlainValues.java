package dev.cannery.parquet.internal.read;

import dev.cannery.parquet.internal.LittleEndian;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Decodes values in the plain encoding to a range of a vector. */
final class PlainValues {
    private PlainValues() {}

    static void read(ByteWindow in, ColumnVector into, int from, int to) throws IOException {
        int width = into.leaf.width();
        if (width == FieldShape.Leaf.VARIABLE) {
            for (int at = from; at < to; ) {
                in.require(Integer.BYTES);
                in.require(Integer.BYTES + Integer.toUnsignedLong(LittleEndian.intAt(in.bytes, in.at)));
                at = variable(in, into, at, to);
            }
            return;
        }
        long size = (long) width * (to - from);
        in.require(size);
        if (into.leaf.hasSlices()) {
            fixed(in, width, into, from, to);
        } else if (width == Long.BYTES) {
            longs(in.bytes, in.at, into.values, from, to);
        } else if (width == Integer.BYTES) {
            ints(in.bytes, in.at, into.values, from, to);
        } else {
            throw new IllegalStateException("booleans have a dictionary");
        }
        in.at += (int) size;
    }

    private static void longs(byte[] bytes, int start, long[] into, int from, int to) {
        ByteBuffer.wrap(bytes, start, (to - from) * Long.BYTES)
                .order(ByteOrder.LITTLE_ENDIAN)
                .asLongBuffer()
                .get(into, from, to - from);
    }

    private static void ints(byte[] bytes, int start, long[] into, int from, int to) {
        for (int i = from, at = start; i < to; i++, at += Integer.BYTES) {
            into[i] = LittleEndian.intAt(bytes, at);
        }
    }

    private static void fixed(ByteWindow in, int width, ColumnVector into, int from, int to) {
        for (int i = from, at = into.bytes.length(); i < to; i++, at += width) {
            into.values[i] = ColumnVector.slice(at, width);
        }
        into.separators = -1;
        append(in, width * (to - from), into);
    }

    /** Takes the values that lie whole in the window, each after its length, and gives the index after the last. */
    private static int variable(ByteWindow in, ColumnVector into, int from, int to) {
        byte[] bytes = in.bytes;
        long[] slices = into.values;
        int shift = into.bytes.length() - in.at + Integer.BYTES;
        int last = in.end - Integer.BYTES;
        int at = in.at;
        int lengths = 0;
        int i = from;
        for (; i < to; i++) {
            int length = LittleEndian.intAt(bytes, at);
            if (length < 0 || length > last - at) {
                break;
            }
            slices[i] = ColumnVector.slice(at + shift, length);
            lengths |= length;
            at += Integer.BYTES + length;
        }
        into.separators |= lengths;
        append(in, at - in.at, into);
        in.at = at;
        return i;
    }

    /** Leaves padding, so that the last value too can be read by words. */
    private static void append(ByteWindow in, int count, ColumnVector into) {
        into.bytes.reserve(count + LittleEndian.PADDING);
        into.bytes.append(in.bytes, in.at, count);
    }
}
