package dev.cannery.parquet.internal.read;

import dev.cannery.parquet.internal.LittleEndian;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Decodes the plain encoding, in which values stand one after another. */
abstract class PlainDecoder extends ValueDecoder {
    final int width;

    private PlainDecoder(ByteWindow page, int width) {
        super(page);
        this.width = width;
    }

    static PlainDecoder of(FieldShape.Leaf leaf, ByteWindow page) {
        if (leaf.width() == FieldShape.Leaf.BIT) {
            throw new IllegalStateException("booleans have a dictionary");
        } else if (leaf.width() == FieldShape.Leaf.VARIABLE) {
            return new VariableSlices(page);
        } else if (leaf.hasSlices()) {
            return new FixedSlices(page, leaf.width());
        }
        return leaf.width() == Long.BYTES ? new Longs(page) : new Ints(page);
    }

    @Override
    long bytesFor(int count) {
        return (long) width * count;
    }

    /** Moves past so many bytes of the window, and gives their start. */
    final int take(long size) {
        if (size > page.end - page.at) {
            throw tooFew();
        }
        page.at += (int) size;
        return page.at - (int) size;
    }

    /** Leaves padding, so that the last value too can be read by words. */
    final void copy(long size, ColumnVector into) {
        int start = take(size);
        into.bytes.reserve((int) size + LittleEndian.PADDING);
        into.bytes.append(page.bytes, start, (int) size);
    }

    private static final class Longs extends PlainDecoder {
        Longs(ByteWindow page) {
            super(page, Long.BYTES);
        }

        @Override
        int decode(ColumnVector into, int from, int to) {
            ByteBuffer.wrap(page.bytes, take(bytesFor(to - from)), (to - from) * Long.BYTES)
                    .order(ByteOrder.LITTLE_ENDIAN)
                    .asLongBuffer()
                    .get(into.values, from, to - from);
            return to;
        }
    }

    private static final class Ints extends PlainDecoder {
        Ints(ByteWindow page) {
            super(page, Integer.BYTES);
        }

        @Override
        int decode(ColumnVector into, int from, int to) {
            byte[] bytes = page.bytes;
            long[] values = into.values;
            for (int i = from, at = take(bytesFor(to - from)); i < to; i++, at += Integer.BYTES) {
                values[i] = LittleEndian.intAt(bytes, at);
            }
            return to;
        }
    }

    private static final class FixedSlices extends PlainDecoder {
        FixedSlices(ByteWindow page, int width) {
            super(page, width);
        }

        @Override
        int decode(ColumnVector into, int from, int to) {
            for (int i = from, at = into.bytes.length(); i < to; i++, at += width) {
                into.values[i] = ColumnVector.slice(at, width);
            }
            into.separators = -1;
            into.hasEmpty = width == 0;
            copy(bytesFor(to - from), into);
            return to;
        }
    }

    /** Each value follows its length. */
    private static final class VariableSlices extends PlainDecoder {
        VariableSlices(ByteWindow page) {
            super(page, Integer.BYTES);
        }

        /** The next length, and once that is there, its value. */
        @Override
        long bytesFor(int count) {
            long length =
                    page.end - page.at < width ? 0 : Integer.toUnsignedLong(LittleEndian.intAt(page.bytes, page.at));
            if (width + length > page.remaining()) {
                throw tooFew();
            }
            return width + length;
        }

        @Override
        int decode(ColumnVector into, int from, int to) {
            byte[] bytes = page.bytes;
            long[] slices = into.values;
            int shift = into.bytes.length() - page.at + Integer.BYTES;
            int last = page.end - Integer.BYTES;
            int at = page.at;
            int lengths = 0;
            int empty = 0;
            int i = from;
            int length = LittleEndian.intAt(bytes, at);
            // Each term is negative in one case: the range is filled, or the next length or its value is not all there.
            for (; ((to - 1 - i) | (last - at) | length | (last - at - length)) >= 0; i++) {
                slices[i] = ColumnVector.slice(at + shift, length);
                lengths |= length;
                empty |= length - 1;
                at += Integer.BYTES + length;
                length = LittleEndian.intAt(bytes, at);
            }
            into.separators |= lengths;
            into.hasEmpty |= empty < 0;
            copy(at - page.at, into);
            return i;
        }
    }
}
