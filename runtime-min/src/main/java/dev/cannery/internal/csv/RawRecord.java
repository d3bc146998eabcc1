package dev.cannery.internal.csv;

import org.jspecify.annotations.Nullable;

/**
 * The text of the record that one thread is reading on the quick path. While its row is being emitted, a CSV writer
 * downstream may copy the cells that already stand as it would write them.
 */
final class RawRecord {
    /** The value of {@link #irregular} while there is no record. */
    static final long ALL = -1;

    @Nullable
    Header header;

    byte[] bytes = {};

    /** For each position and one more, the index before its cell: that of a delimiter, if it is not the first. */
    int[] edges = {};

    /** The {@linkplain #bit bits} of the cells that are not in their written form. */
    long irregular = ALL;

    /** The bits of the cells that are irregular in every record under this header. */
    long neverRegular;

    /** A position's bit. In a wide record positions share bits, which at worst has a cell formatted needlessly. */
    static long bit(int position) {
        return 1L << position;
    }
}
