package dev.cannery.internal.pack;

import dev.cannery.api.data.ArrayCell;
import dev.cannery.api.data.BooleanCell;
import dev.cannery.api.data.Cell;
import dev.cannery.api.data.DateCell;
import dev.cannery.api.data.DecimalCell;
import dev.cannery.api.data.DoubleCell;
import dev.cannery.api.data.IntegerCell;
import dev.cannery.api.data.MapCell;
import dev.cannery.api.data.SliceCell;
import dev.cannery.api.data.StructCell;
import dev.cannery.api.data.TimeCell;
import dev.cannery.api.data.TimestampCell;
import dev.cannery.internal.text.Buffer;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteOrder;

/** Packs values without their types, which both sides know. A run of cells starts with one bit each for presence. */
final class Values {
    private static final VarHandle DOUBLES =
            MethodHandles.byteArrayViewVarHandle(double[].class, ByteOrder.LITTLE_ENDIAN);

    private Values() {}

    static void write(Cell[] cells, Buffer out) {
        int bits = reserveBits(cells.length, out);
        for (int i = 0; i < cells.length; i++) {
            writeMember(cells[i], bits, i, out);
        }
    }

    static void read(Cell[] cells, Varints in) {
        int bits = skipBits(cells.length, in);
        for (int i = 0; i < cells.length; i++) {
            readMember(cells[i], bits, i, in);
        }
    }

    private static int reserveBits(int count, Buffer out) {
        int start = out.length();
        for (int i = 0; i < count; i += 8) {
            out.append(0);
        }
        return start;
    }

    private static int skipBits(int count, Varints in) {
        return in.skip((count + 7) >>> 3);
    }

    private static void writeMember(Cell cell, int bits, int index, Buffer out) {
        if (!cell.isNull()) {
            out.array()[bits + (index >>> 3)] |= (byte) (1 << (index & 7));
            writeValue(cell, out);
        }
    }

    private static void readMember(Cell cell, int bits, int index, Varints in) {
        if ((in.array[bits + (index >>> 3)] & (1 << (index & 7))) != 0) {
            readValue(cell, in);
        } else {
            cell.clear();
        }
    }

    private static void writeValue(Cell cell, Buffer out) {
        switch (cell.type().kind()) {
            case BOOLEAN -> out.append(((BooleanCell) cell).get() ? 1 : 0);
            case INTEGER -> Varints.writeSigned(out, ((IntegerCell) cell).get());
            case FLOAT, DOUBLE -> {
                DOUBLES.set(out.reserve(Double.BYTES), out.length(), ((DoubleCell) cell).get());
                out.setLength(out.length() + Double.BYTES);
            }
            case DECIMAL -> writeDecimal((DecimalCell) cell, out);
            case STRING, BYTES, JSON -> {
                SliceCell slice = (SliceCell) cell;
                Varints.writeBytes(out, slice.array(), slice.offset(), slice.length());
            }
            case DATE -> Varints.writeSigned(out, ((DateCell) cell).epochDay());
            case TIME -> Varints.write(out, ((TimeCell) cell).nanoOfDay());
            case TIMESTAMP, TIMESTAMP_TZ -> {
                Varints.writeSigned(out, ((TimestampCell) cell).epochSecond());
                Varints.write(out, ((TimestampCell) cell).nano());
            }
            case ARRAY -> writeArray((ArrayCell) cell, out);
            case MAP -> writeMap((MapCell) cell, out);
            case STRUCT -> writeStruct((StructCell) cell, out);
        }
    }

    private static void readValue(Cell cell, Varints in) {
        switch (cell.type().kind()) {
            case BOOLEAN -> ((BooleanCell) cell).set(in.read() != 0);
            case INTEGER -> readInteger((IntegerCell) cell, in.readSigned());
            case FLOAT, DOUBLE -> ((DoubleCell) cell).set((double) DOUBLES.get(in.array, in.skip(Double.BYTES)));
            case DECIMAL -> readDecimal((DecimalCell) cell, in);
            case STRING, BYTES, JSON -> {
                int length = (int) in.read();
                ((SliceCell) cell).view(in.array, in.skip(length), length);
            }
            case DATE -> ((DateCell) cell).setEpochDay(in.readSigned());
            case TIME -> ((TimeCell) cell).setNanoOfDay(in.read());
            case TIMESTAMP, TIMESTAMP_TZ -> ((TimestampCell) cell).set(in.readSigned(), (int) in.read());
            case ARRAY -> readArray((ArrayCell) cell, in);
            case MAP -> readMap((MapCell) cell, in);
            case STRUCT -> readStruct((StructCell) cell, in);
        }
    }

    private static void readInteger(IntegerCell cell, long value) {
        if (value < 0 && cell.type().isUnsigned()) {
            cell.setUnsigned(value);
        } else {
            cell.set(value);
        }
    }

    /** A wide decimal starts with the length of its digits, or with 0 if a number follows as a compact one's does. */
    private static void writeDecimal(DecimalCell cell, Buffer out) {
        if (cell.isCompact()) {
            Varints.writeSigned(out, cell.unscaled());
        } else if (cell.get().precision() <= DecimalCell.COMPACT_PRECISION) {
            out.append(0);
            Varints.writeSigned(
                    out, cell.get().scaleByPowerOfTen(cell.type().scale()).longValue());
        } else {
            byte[] digits = cell.get().unscaledValue().toByteArray();
            Varints.writeBytes(out, digits, 0, digits.length);
        }
    }

    private static void readDecimal(DecimalCell cell, Varints in) {
        int length = cell.isCompact() ? 0 : (int) in.read();
        if (length == 0) {
            cell.setUnscaled(in.readSigned());
        } else {
            BigInteger digits = new BigInteger(in.array, in.skip(length), length);
            cell.set(new BigDecimal(digits, cell.type().scale()));
        }
    }

    private static void writeArray(ArrayCell array, Buffer out) {
        Varints.write(out, array.size());
        int bits = reserveBits(array.size(), out);
        for (int i = 0; i < array.size(); i++) {
            writeMember(array.get(i), bits, i, out);
        }
    }

    private static void readArray(ArrayCell array, Varints in) {
        int size = (int) in.read();
        int bits = skipBits(size, in);
        array.setEmpty();
        for (int i = 0; i < size; i++) {
            readMember(array.add(), bits, i, in);
        }
    }

    private static void writeMap(MapCell map, Buffer out) {
        Varints.write(out, map.size());
        int bits = reserveBits(map.size(), out);
        for (int i = 0; i < map.size(); i++) {
            writeValue(map.key(i), out);
            writeMember(map.value(i), bits, i, out);
        }
    }

    private static void readMap(MapCell map, Varints in) {
        int size = (int) in.read();
        int bits = skipBits(size, in);
        map.setEmpty();
        for (int i = 0; i < size; i++) {
            readValue(map.key(map.add()), in);
            readMember(map.value(i), bits, i, in);
        }
    }

    private static void writeStruct(StructCell struct, Buffer out) {
        int bits = reserveBits(struct.size(), out);
        for (int i = 0; i < struct.size(); i++) {
            writeMember(struct.field(i), bits, i, out);
        }
    }

    private static void readStruct(StructCell struct, Varints in) {
        int bits = skipBits(struct.size(), in);
        struct.setEmpty();
        for (int i = 0; i < struct.size(); i++) {
            readMember(struct.field(i), bits, i, in);
        }
    }
}
