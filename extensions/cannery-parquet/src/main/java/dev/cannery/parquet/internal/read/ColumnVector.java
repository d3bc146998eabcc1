package dev.cannery.parquet.internal.read;

import dev.cannery.api.data.Buffer;
import dev.cannery.api.data.TextCell;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * One column of a batch of rows, or a dictionary, decoded. Each entry has its levels and a {@code long}: the bits of a
 * number, 0 if it has no value, or a <em>slice</em>, which says where its bytes lie. The bytes of a dictionary's entry stay
 * in the dictionary.
 */
final class ColumnVector {
    /** Marks a slice of the dictionary. */
    static final long IN_DICTIONARY = Long.MIN_VALUE;

    private static final int HIGH_BITS = 0x80808080;

    final FieldShape.Leaf leaf;
    final Buffer bytes = new Buffer(0);
    long[] values = {};

    /** They are filled only if the vector {@link #hasGaps}. */
    int[] definitions = {};

    /** They are filled only if the column is in a list. */
    int[] repetitions = {};

    int size;

    /** Whether any entry is without a value. */
    boolean hasGaps;

    /** All the bits of the lengths that stand between the values in {@link #bytes}; all ones if nothing does. */
    int separators;

    /** Whether a value in {@link #bytes} has no bytes. */
    boolean hasEmpty;

    private @Nullable ColumnVector dictionary;
    private byte[] dictionaryBytes = {};

    /** A dictionary's answer to {@link #isText}, once any thread has asked. */
    private volatile @Nullable Boolean text;

    ColumnVector(FieldShape.Leaf leaf) {
        this.leaf = leaf;
    }

    static long slice(int offset, int length) {
        return ((long) offset << Integer.SIZE) | length;
    }

    static int offset(long slice) {
        return (int) (slice >>> Integer.SIZE) & Integer.MAX_VALUE;
    }

    static int length(long slice) {
        return (int) slice;
    }

    byte[] array(long slice) {
        return slice < 0 ? dictionaryBytes : bytes.array();
    }

    /** The array of all its slices; or null if some are in the dictionary, and some are not. */
    byte @Nullable [] onlyArray() {
        return dictionary == null ? bytes.array() : bytes.length() == 0 ? dictionaryBytes : null;
    }

    boolean hasEmptySlices() {
        return hasEmpty || (dictionary != null && dictionary.hasEmpty);
    }

    void clear() {
        size = 0;
        hasGaps = false;
        separators = 0;
        hasEmpty = false;
        bytes.setLength(0);
        dictionary = null;
    }

    /** Makes room for so many more entries. */
    void reserve(int count) {
        if (count > values.length - size) {
            int capacity = Math.max(Math.addExact(size, count), size + size / 2);
            values = Arrays.copyOf(values, capacity);
            definitions = Arrays.copyOf(definitions, leaf.present() > 0 ? capacity : 0);
            repetitions = Arrays.copyOf(repetitions, leaf.repetition() > 0 ? capacity : 0);
        }
    }

    void borrowFrom(ColumnVector entries) {
        dictionary = entries;
        dictionaryBytes = entries.bytes.array();
    }

    /** Whether the masked bits of every entry lie in a range. */
    boolean isWithin(long mask, long least, long greatest) {
        long[] all = values;
        long outside = 0;
        for (int i = 0; i < size; i++) {
            long value = all[i] & mask;
            // Neither bound is beyond 2^62, so whichever difference should be negative is, or else the other one is.
            outside |= (value - least) | (greatest - value);
        }
        return outside >= 0;
    }

    /** Whether all its slices, and all those of its dictionary, are UTF-8. */
    boolean isText() {
        ColumnVector entries = dictionary;
        if (entries != null && entries.text == null) {
            entries.text = entries.isText();
        }
        if (entries != null && Boolean.FALSE.equals(entries.text)) {
            return false;
        } else if ((separators & HIGH_BITS) == 0) {
            // ASCII between the values can neither complete a character nor spoil one, so one pass checks them all.
            return TextCell.indexOfMalformed(bytes.array(), 0, bytes.length()) < 0;
        }
        for (int i = 0; i < size; i++) {
            int from = offset(values[i]);
            if (values[i] >= 0 && TextCell.indexOfMalformed(bytes.array(), from, from + length(values[i])) >= 0) {
                return false;
            }
        }
        return true;
    }
}
