package dev.cannery.internal.store.pack;

import dev.cannery.api.data.ArrayCell;
import dev.cannery.api.data.BooleanCell;
import dev.cannery.api.data.Buffer;
import dev.cannery.api.data.Cell;
import dev.cannery.api.data.DateCell;
import dev.cannery.api.data.DecimalCell;
import dev.cannery.api.data.DoubleCell;
import dev.cannery.api.data.IntegerCell;
import dev.cannery.api.data.MapCell;
import dev.cannery.api.data.Row;
import dev.cannery.api.data.SliceCell;
import dev.cannery.api.data.StructCell;
import dev.cannery.api.data.TimeCell;
import dev.cannery.api.data.TimestampCell;
import dev.cannery.internal.value.Words;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;

/**
 * Packs some columns into bytes that compare, unsigned, as their values do, with null last. No key is the start of
 * another. Integers are equal across widths, and decimals of one scale across precisions; text goes by code point;
 * both zeros of a double are one key, and so is every NaN, after all numbers. It changes only with
 * {@link RowPacker#VERSION}.
 */
public final class KeyPacker implements RowKey {
    private static final long MIX = 0x9E3779B97F4A7C15L;
    private static final int END = 0;
    private static final int PRESENT = 1;
    private static final int NULL = 2;
    /** A whole number starts with this plus its length in bytes, or if negative with one less, minus that length. */
    private static final int ZERO = 0x80;

    private final Cell[] cells;
    private final boolean[] descending;

    public KeyPacker(Row row, List<String> columns) {
        this(row, columns, List.of());
    }

    /** A packer in whose keys some of the columns run from greatest to least. Null is still last. */
    public KeyPacker(Row row, List<String> columns, List<String> reversed) {
        cells = new Cell[columns.size()];
        descending = new boolean[cells.length];
        for (int i = 0; i < cells.length; i++) {
            cells[i] = row.cell(row.schema().indexOf(columns.get(i)));
            descending[i] = reversed.contains(columns.get(i));
        }
    }

    @Override
    public boolean hasNull() {
        for (Cell cell : cells) {
            if (cell.isNull()) {
                return true;
            }
        }
        return false;
    }

    @Override
    public void pack(Buffer out) {
        for (int i = 0; i < cells.length; i++) {
            int from = out.length();
            pack(cells[i], out);
            if (descending[i]) {
                reverse(out, from);
            }
        }
    }

    /** Makes the value that was appended from here on run from greatest to least. Null is still last. */
    public static void reverse(Buffer out, int from) {
        byte[] bytes = out.reserve(Long.BYTES);
        for (int at = from + 1; at < out.length(); at += Long.BYTES) {
            Words.set(bytes, at, ~Words.at(bytes, at));
        }
    }

    /** Appends whether a cell has a value, which is how each begins, and says so. */
    public static boolean begin(Cell cell, Buffer out) {
        out.append(cell.isNull() ? NULL : PRESENT);
        return !cell.isNull();
    }

    /** A hash of key bytes that is the same in every process, and well spread in all its bits. */
    public static int hash(byte[] bytes, int from, int to) {
        long hash = (long) to - from;
        for (int at = from; at < to; at += Long.BYTES) {
            hash = (hash ^ word(bytes, at, to)) * MIX;
            hash ^= hash >>> 32;
        }
        return (int) ((hash * MIX) >>> 32);
    }

    /** Eight bytes of a key as a number that compares, unsigned, as they do. Zeros stand for those past its end. */
    public static long word(byte[] bytes, int from, int to) {
        int count = to - from;
        if (count <= 0) {
            return 0;
        }
        if (from + Long.BYTES > bytes.length) {
            return word(Arrays.copyOfRange(bytes, from, from + Long.BYTES), 0, count);
        }
        long word = Long.reverseBytes(Words.at(bytes, from));
        return word & (-1L << (Long.SIZE - Math.min(count, Long.BYTES) * Byte.SIZE));
    }

    /** Appends one value as a key. */
    public static void pack(Cell cell, Buffer out) {
        if (!begin(cell, out)) {
            return;
        }
        switch (cell.type().kind()) {
            case BOOLEAN -> out.append(((BooleanCell) cell).get() ? 1 : 0);
            case INTEGER -> {
                long value = ((IntegerCell) cell).get();
                packWhole(value, cell.type().isUnsigned() ? 0 : value >> 63, out);
            }
            case FLOAT, DOUBLE -> {
                long bits = Double.doubleToLongBits(((DoubleCell) cell).get() + 0.0);
                out.appendBigEndian(bits ^ ((bits >> 63) | Long.MIN_VALUE), Long.BYTES);
            }
            case DECIMAL -> packDecimal((DecimalCell) cell, out);
            case STRING, BYTES, JSON -> packSlice((SliceCell) cell, out);
            case DATE -> packWhole(((DateCell) cell).epochDay(), out);
            case TIME -> packWhole(((TimeCell) cell).nanoOfDay(), out);
            case TIMESTAMP, TIMESTAMP_TZ -> {
                packWhole(((TimestampCell) cell).epochSecond(), out);
                packWhole(((TimestampCell) cell).nano(), out);
            }
            case ARRAY -> packArray((ArrayCell) cell, out);
            case MAP -> packMap((MapCell) cell, out);
            case STRUCT -> packStruct((StructCell) cell, out);
        }
    }

    /**
     * Appends the whole of a signed integer, a compact decimal, a date or a time, which may be null, at one stroke.
     *
     * @param flip -1 to run from greatest to least, and else 0
     */
    public static void packWhole(Cell cell, long value, long flip, Buffer out) {
        byte[] bytes = out.reserve(2 + Long.BYTES);
        int at = out.length();
        bytes[at] = (byte) (cell.isNull() ? NULL : PRESENT);
        out.setLength(cell.isNull() ? at + 1 : putWhole(value, value >> 63, flip, bytes, at + 1));
    }

    /** Appends a signed integer, a compact decimal's digits, a date, a time, or a part of a timestamp. */
    public static void packWhole(long value, Buffer out) {
        packWhole(value, value >> 63, out);
    }

    /** @param sign -1 if the value is negative, and else 0 */
    private static void packWhole(long value, long sign, Buffer out) {
        out.setLength(putWhole(value, sign, 0, out.reserve(1 + Long.BYTES), out.length()));
    }

    private static int putWhole(long value, long sign, long flip, byte[] bytes, int at) {
        int count = Long.BYTES - (Long.numberOfLeadingZeros(value ^ sign) >>> 3);
        bytes[at] = (byte) ((ZERO + count) ^ sign ^ flip);
        Words.set(bytes, at + 1, Long.reverseBytes((value ^ flip) << (Long.SIZE - count * Byte.SIZE)));
        return at + 1 + count;
    }

    private static void packDecimal(DecimalCell cell, Buffer out) {
        if (cell.hasUnscaled()) {
            packWhole(cell.unscaled(), out);
            return;
        }
        BigInteger digits = cell.get().unscaledValue();
        byte[] bytes = digits.toByteArray();
        int count = (digits.bitLength() + 7) / Byte.SIZE;
        out.append(digits.signum() < 0 ? ZERO - 1 - count : ZERO + count);
        out.append(bytes, bytes.length - count, count);
    }

    /** Appends text or bytes. The bytes 0 and 1 are written as 1 1 and 1 2, which leaves 0 to mark the end. */
    public static void packSlice(SliceCell cell, Buffer out) {
        byte[] source = cell.array();
        byte[] target = out.reserve(2 * cell.length() + 1 + Long.BYTES);
        int at = out.length();
        int i = cell.offset();
        int end = i + cell.length();
        while (i < end && i <= source.length - Long.BYTES) {
            long word = Words.at(source, i);
            Words.set(target, at, word);
            int plain = Long.numberOfTrailingZeros(Words.zeros(word & ~Words.ONES)) >>> 3;
            int taken = Math.min(plain, end - i);
            i += taken;
            at += taken;
            if (taken < Long.BYTES) {
                break;
            }
        }
        for (; i < end; i++) {
            byte next = source[i];
            if ((next & ~1) == 0) {
                target[at++] = 1;
                next++;
            }
            target[at++] = next;
        }
        target[at] = END;
        out.setLength(at + 1);
    }

    private static void packArray(ArrayCell array, Buffer out) {
        for (int i = 0; i < array.size(); i++) {
            pack(array.get(i), out);
        }
        out.append(END);
    }

    private static void packStruct(StructCell struct, Buffer out) {
        for (int i = 0; i < struct.size(); i++) {
            pack(struct.field(i), out);
        }
    }

    /** Entries go in key order, since maps that differ only in the order of their entries are equal. */
    private static void packMap(MapCell map, Buffer out) {
        byte[][] entries = new byte[map.size()][];
        int start = out.length();
        for (int i = 0; i < entries.length; i++) {
            pack(map.key(i), out);
            pack(map.value(i), out);
            entries[i] = Arrays.copyOfRange(out.array(), start, out.length());
            out.setLength(start);
        }
        Arrays.sort(entries, Arrays::compareUnsigned);
        for (byte[] entry : entries) {
            out.append(entry);
        }
        out.append(END);
    }
}
