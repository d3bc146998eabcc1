package dev.cannery.parquet.internal.read;

import dev.cannery.api.data.Buffer;
import dev.cannery.parquet.internal.LittleEndian;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Objects;
import org.apache.parquet.bytes.ByteBufferInputStream;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ValuesType;
import org.apache.parquet.column.values.RequiresPreviousReader;
import org.apache.parquet.column.values.ValuesReader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type.Repetition;
import org.jspecify.annotations.Nullable;

/** Has parquet-java decode the delta encodings and the split byte streams of one column chunk. */
final class LibraryDecoder extends ValueDecoder {
    private final ColumnDescriptor column;
    private final PrimitiveTypeName physical;
    private @Nullable ValuesReader reader;

    LibraryDecoder(FieldShape.Leaf leaf, ByteWindow page) {
        super(page);
        SchemaElement stored = leaf.stored();
        String name = stored.type().name();
        physical = name.equals("BYTE_ARRAY") ? PrimitiveTypeName.BINARY : PrimitiveTypeName.valueOf(name);
        PrimitiveType type = new PrimitiveType(Repetition.OPTIONAL, physical, stored.typeLength(), stored.name());
        column = new ColumnDescriptor(new String[] {stored.name()}, type, leaf.repetition(), leaf.present());
    }

    /** Starts on the rest of a page, which has at most so many values. */
    void begin(Encoding encoding, int entries) throws IOException {
        page.require(page.remaining());
        if (page.remaining() == 0) {
            reader = null;
            return;
        }
        ValuesReader next =
                org.apache.parquet.column.Encoding.valueOf(encoding.name()).getValuesReader(column, ValuesType.VALUES);
        next.initFromPage(
                entries,
                ByteBufferInputStream.wrap(ByteBuffer.wrap(Arrays.copyOfRange(page.bytes, page.at, page.end))));
        if (next instanceof RequiresPreviousReader chained && reader instanceof RequiresPreviousReader) {
            chained.setPreviousReader(reader); // Before 1.8, parquet-java let prefixes reach into the last page.
        }
        reader = next;
    }

    /** It has a copy of the whole page. */
    @Override
    long bytesFor(int count) {
        return 0;
    }

    @Override
    int decode(ColumnVector into, int from, int to) {
        ValuesReader values = Objects.requireNonNull(reader);
        for (int i = from; i < to; i++) {
            into.values[i] = switch (physical) {
                case BOOLEAN -> values.readBoolean() ? 1 : 0;
                case INT32 -> values.readInteger();
                case INT64 -> values.readLong();
                case FLOAT -> Float.floatToRawIntBits(values.readFloat());
                case DOUBLE -> Double.doubleToRawLongBits(values.readDouble());
                case BINARY, FIXED_LEN_BYTE_ARRAY, INT96 -> append(values.readBytes(), into);
            };
        }
        return to;
    }

    /** A zero follows each value, so that a character cannot span two of them. */
    private static long append(Binary value, ColumnVector into) {
        Buffer bytes = into.bytes;
        int start = bytes.length();
        int length = value.length();
        value.toByteBuffer().get(bytes.reserve(length + LittleEndian.PADDING), start, length);
        bytes.setLength(start + length);
        bytes.append(0);
        into.hasEmpty |= length == 0;
        return ColumnVector.slice(start, length);
    }
}
