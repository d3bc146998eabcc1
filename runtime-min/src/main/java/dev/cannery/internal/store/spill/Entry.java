package dev.cannery.internal.store.spill;

import dev.cannery.api.data.Buffer;
import dev.cannery.internal.store.pack.KeyPacker;
import dev.cannery.internal.store.pack.Varints;
import dev.cannery.internal.value.Words;
import java.util.Arrays;

/** A reusable view of one entry: a key and a value, each after its length. */
public final class Entry {
    private final Varints lengths = new Varints();
    private byte[] array = {};
    private int start;
    private int keyFrom;
    private int keyTo;
    private int valueFrom;
    private int end;

    /** Starts to write a key or a value, and returns the mark for {@link #endPart}. */
    public static int beginPart(Buffer out) {
        out.append(0);
        return out.length();
    }

    /** The same, for a part whose first byte is known. */
    public static int beginPart(Buffer out, int first) {
        int mark = out.length() + 1;
        out.reserve(2)[mark] = (byte) first;
        out.setLength(mark + 1);
        return mark;
    }

    /** Puts the length of all that was written since the mark before it. */
    public static void endPart(Buffer out, int mark) {
        int length = out.length() - mark;
        if (length < 0x80) {
            out.array()[mark - 1] = (byte) length;
        } else {
            endLongPart(out, mark, length);
        }
    }

    private static void endLongPart(Buffer out, int mark, int length) {
        int extra = (Integer.SIZE - 1 - Integer.numberOfLeadingZeros(length)) / 7;
        byte[] bytes = out.reserve(extra);
        System.arraycopy(bytes, mark, bytes, mark + extra, length);
        out.setLength(mark - 1);
        Varints.write(out, length);
        out.setLength(mark + extra + length);
    }

    /** Moves to the entry that starts here, and returns the position after it. */
    public int moveTo(byte[] bytes, int position) {
        if (array != bytes) { // Skipping the store skips the collector's write barrier.
            array = bytes;
        }
        start = position;
        int keyLength = bytes[position];
        keyFrom = position + 1;
        if (keyLength < 0) {
            keyLength = longLength(position);
            keyFrom = lengths.position();
        }
        keyTo = keyFrom + keyLength;
        int valueLength = bytes[keyTo];
        valueFrom = keyTo + 1;
        if (valueLength < 0) {
            valueLength = longLength(keyTo);
            valueFrom = lengths.position();
        }
        end = valueFrom + valueLength;
        return end;
    }

    private int longLength(int position) {
        lengths.moveTo(array, position);
        return (int) lengths.read();
    }

    public void moveTo(Entry other) {
        moveTo(other.array, other.start);
    }

    public byte[] array() {
        return array;
    }

    public int start() {
        return start;
    }

    /** The length of the whole entry. */
    public int length() {
        return end - start;
    }

    public int keyFrom() {
        return keyFrom;
    }

    public int keyTo() {
        return keyTo;
    }

    public int keyLength() {
        return keyTo - keyFrom;
    }

    public int valueFrom() {
        return valueFrom;
    }

    /** The key's {@linkplain KeyPacker#word word} at this offset. */
    public long keyWord(int offset) {
        return KeyPacker.word(array, keyFrom + offset, keyTo);
    }

    public int compareKey(Entry other) {
        return Arrays.compareUnsigned(array, keyFrom, keyTo, other.array, other.keyFrom, other.keyTo);
    }

    public boolean hasKeyOf(Entry other) {
        return keyLength() == other.keyLength() && (keyLength() == 0 || keyDifference(other.array, other.start) == 0);
    }

    /** Zero if the entry that starts here has the same key. Their lengths are compared as the bytes before them. */
    public long keyDifference(byte[] bytes, int position) {
        int count = keyTo - start;
        if (keyTo + Long.BYTES > array.length || count + Long.BYTES > bytes.length - position) {
            return Arrays.mismatch(array, start, keyTo, bytes, position, Math.min(bytes.length, position + count)) + 1L;
        }
        long difference = 0;
        int done = 0;
        for (; count - done > Long.BYTES; done += Long.BYTES) {
            difference |= Words.at(array, start + done) ^ Words.at(bytes, position + done);
        }
        long last = Words.at(array, start + done) ^ Words.at(bytes, position + done);
        return difference | last << (Long.SIZE - (count - done) * Byte.SIZE);
    }

    /** A copy of the whole entry. */
    public byte[] toBytes() {
        return Arrays.copyOfRange(array, start, end);
    }

    /** Appends it with a value that is longer by so many bytes, which the caller appends next. */
    public void appendTo(Buffer out, int more) {
        out.append(array, start, keyTo - start);
        Varints.write(out, end - valueFrom + more);
        out.append(array, valueFrom, end - valueFrom);
    }

    public void appendTo(Buffer out) {
        out.append(array, start, end - start);
    }
}
