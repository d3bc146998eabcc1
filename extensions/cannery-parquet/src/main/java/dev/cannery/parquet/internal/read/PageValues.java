package dev.cannery.parquet.internal.read;

import dev.cannery.api.data.Buffer;
import dev.cannery.api.data.Cell;
import dev.cannery.parquet.internal.LittleEndian;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.function.IntSupplier;
import org.apache.parquet.bytes.ByteBufferInputStream;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.ValuesType;
import org.apache.parquet.column.values.RequiresPreviousReader;
import org.apache.parquet.column.values.ValuesReader;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.jspecify.annotations.Nullable;

/**
 * The values of one column's current page. Plain values and dictionary entries are read where they lie, with no object
 * for each. parquet-java decodes every other encoding, and booleans, into plain values first.
 */
final class PageValues {
    private static final int VARIABLE = -1;

    private final ColumnDescriptor column;
    private final PrimitiveTypeName physical;
    private final Scalar scalar;
    private final int width;
    private final Runs numbers = new Runs();

    /** The dictionary's page, and where each of its entries starts. */
    final Buffer dictionary = new Buffer(0);

    private int[] entries = {};
    private boolean numbered;
    private byte[] bytes = {};
    private int at;
    private int end;
    private @Nullable ValuesReader previous;

    PageValues(FieldShape.Leaf leaf) {
        column = leaf.descriptor();
        scalar = leaf.scalar();
        physical = column.getPrimitiveType().getPrimitiveTypeName();
        width = switch (physical) {
            case BOOLEAN -> 1;
            case INT32, FLOAT -> Integer.BYTES;
            case INT64, DOUBLE -> Long.BYTES;
            case INT96 -> 12;
            case FIXED_LEN_BYTE_ARRAY -> column.getPrimitiveType().getTypeLength();
            case BINARY -> VARIABLE;
        };
    }

    /** Finds the entries of the page that is now in {@link #dictionary}. */
    void beginDictionary(int count) {
        if (count > dictionary.length()) {
            throw new IllegalStateException("a dictionary is too small for its values");
        }
        entries = new int[count];
        bytes = dictionary.array();
        at = 0;
        end = dictionary.length();
        for (int i = 0; i < count; i++) {
            entries[i] = step();
        }
    }

    /** Starts on a page's values, which are only counted if they must be decoded at once. */
    void begin(Encoding encoding, Buffer page, int from, IntSupplier count) throws IOException {
        numbered = encoding.usesDictionary();
        bytes = page.array();
        at = from;
        end = page.length();
        if (numbered) {
            numbers.begin(bytes, Math.min(from + 1, end), end, from < end ? bytes[from] : 1);
            bytes = dictionary.array();
        } else if (encoding != Encoding.PLAIN || physical == PrimitiveTypeName.BOOLEAN) {
            Buffer plain = toPlain(encoding, count.getAsInt());
            bytes = plain.reserve(LittleEndian.PADDING);
            at = 0;
            end = plain.length();
        }
    }

    private Buffer toPlain(Encoding encoding, int count) throws IOException {
        Buffer plain = new Buffer(end - at);
        if (count == 0) {
            return plain;
        }
        ValuesReader reader = encoding.getValuesReader(column, ValuesType.VALUES);
        reader.initFromPage(count, ByteBufferInputStream.wrap(ByteBuffer.wrap(Arrays.copyOfRange(bytes, at, end))));
        if (reader instanceof RequiresPreviousReader chained && previous instanceof RequiresPreviousReader) {
            chained.setPreviousReader(previous); // Before 1.8, parquet-java let prefixes reach into the last page.
        }
        previous = reader instanceof RequiresPreviousReader ? reader : null;
        for (int i = 0; i < count; i++) {
            switch (physical) {
                case BOOLEAN -> plain.append(reader.readBoolean() ? 1 : 0);
                case INT32 -> LittleEndian.addInt(reader.readInteger(), plain);
                case INT64 -> LittleEndian.addLong(reader.readLong(), plain);
                case FLOAT -> LittleEndian.addInt(Float.floatToRawIntBits(reader.readFloat()), plain);
                case DOUBLE -> LittleEndian.addLong(Double.doubleToRawLongBits(reader.readDouble()), plain);
                case BINARY, FIXED_LEN_BYTE_ARRAY, INT96 -> {
                    Binary value = reader.readBytes();
                    if (width == VARIABLE) {
                        LittleEndian.addInt(value.length(), plain);
                    }
                    plain.append(value.getBytesUnsafe());
                }
            }
        }
        return plain;
    }

    /** Takes the next value, even if the cell then refuses it. The cell may borrow the page's bytes. */
    void read(Cell into) {
        int start = numbered ? entries[numbers.next()] : step();
        int length = width;
        if (length == VARIABLE) {
            length = LittleEndian.intAt(bytes, start);
            start += Integer.BYTES;
        }
        scalar.decode(bytes, start, length, into);
    }

    /** Moves past a plain value, and gives its start. */
    private int step() {
        int start = at;
        long size =
                width == VARIABLE ? Integer.BYTES + Integer.toUnsignedLong(LittleEndian.intAt(bytes, start)) : width;
        if (size > end - start) {
            throw new IllegalStateException("a page has too few values");
        }
        at = start + (int) size;
        return start;
    }
}
