package dev.cannery.internal.csv;

import java.util.Arrays;

/**
 * The indexes of a chunk's delimiters, quotes and control characters up to CR. Finding them all at once takes almost
 * no branch that depends on the data, which a search for each cell's end would mispredict.
 */
final class Marks {
    /** The largest chunk that is indexed, since the index may take four bytes for each of its own. */
    static final int MOST_BYTES = 1 << 20;

    private static final int BLOCK = Long.SIZE;

    /** How many marks of a block are stored without asking whether there are that many. */
    private static final int EAGER = 12;

    /** Multiplying by this gathers the high bits of eight bytes in the top one. */
    private static final long GATHER = 0x0002040810204081L;

    private static final long ABOVE_CR = (0x7F - '\r') * Words.ONES;

    private int[] indexes = new int[1024];

    /** Indexes a run of bytes. After its last mark comes one at or beyond its end. */
    int[] of(byte[] bytes, int from, int to, Dialect dialect) {
        long delimiters = Words.repeat(dialect.delimiter[0]);
        long quotes = dialect.quote == Dialect.NO_QUOTE ? delimiters : Words.repeat(dialect.quote);
        int count = 0;
        for (int at = from; at < to; at += BLOCK) {
            if (indexes.length - count <= BLOCK + EAGER) {
                indexes = Arrays.copyOf(indexes, 2 * indexes.length);
            }
            count = store(bits(bytes, at, delimiters, quotes), at, indexes, count);
        }
        indexes[count] = to;
        return indexes;
    }

    private static long bits(byte[] bytes, int at, long delimiters, long quotes) {
        long bits = 0;
        for (int i = 0; i < BLOCK; i += Long.BYTES) {
            long word = Words.at(bytes, at + i);
            long low = word & Words.LOW_BITS;
            long ordinary =
                    ((low ^ delimiters) + Words.LOW_BITS) & ((low ^ quotes) + Words.LOW_BITS) & (low + ABOVE_CR);
            bits |= ((ordinary | word) & Words.HIGH_BITS) * GATHER >>> 56 << i;
        }
        return ~bits;
    }

    private static int store(long bits, int at, int[] indexes, int count) {
        int total = count + Long.bitCount(bits);
        for (int i = 0; i < EAGER; i++) {
            indexes[count + i] = at + Long.numberOfTrailingZeros(bits);
            bits &= bits - 1;
        }
        for (int i = count + EAGER; bits != 0; i++) {
            indexes[i] = at + Long.numberOfTrailingZeros(bits);
            bits &= bits - 1;
        }
        return total;
    }
}
