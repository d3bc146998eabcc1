package dev.cannery.internal.format.csv;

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

    /** From {@link #first} on, the index before each cell and then the one after the last. */
    int[] edges = {};

    int first;
    boolean mayBeQuoted;

    /** Its place in its batch. */
    int number;

    /** The columns whose cells are filled only on request, and whether they have been. */
    @Nullable
    ColumnSet deferred;

    boolean isComplete = true;

    /** The {@linkplain #bit bits} of the cells that are not in their written form, but for {@link #neverRegular}. */
    long irregular = ALL;

    /** The bits of the cells that are irregular in every record under this header. */
    long neverRegular;

    /** Says that the row's cells were filled in another way, and that there is no text to copy. */
    void forget() {
        irregular = ALL;
        isComplete = true;
    }

    /** Fills the cells that were left for the writers to copy. They are known to be good. */
    void complete() {
        if (!isComplete && deferred != null) {
            isComplete = true;
            deferred.fill();
        }
    }

    int start(int position) {
        return edges[first + position] + 1;
    }

    int end(int position) {
        return edges[first + position + 1];
    }

    /** A position's bit. In a wide record positions share bits, which at worst has a cell formatted needlessly. */
    static long bit(int position) {
        return 1L << position;
    }
}
