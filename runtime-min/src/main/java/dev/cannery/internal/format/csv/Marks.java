package dev.cannery.internal.format.csv;

import dev.cannery.internal.file.Sweep;
import dev.cannery.internal.value.Words;
import java.util.Arrays;

/**
 * The indexes of a chunk's delimiters, quotes and control characters up to CR. Finding them all at once takes almost
 * no branch that depends on the data, which a search for each cell's end would mispredict.
 */
final class Marks extends Sweep {
    /** The largest chunk that is indexed, since the index may take four bytes for each of its own. */
    static final int MOST_BYTES = 1 << 20;

    private static final int BLOCK = Long.SIZE;

    /** How many marks of a block are stored without asking whether there are that many. */
    private static final int EAGER = 12;

    private static final long ABOVE_CR = (0x7F - '\r') * Words.ONES;

    private final byte[] masks = new byte[STRETCH];
    private int[] indexes = new int[2 * STRETCH];
    private int count;
    private long delimiters;
    private long quotes;

    /**
     * Indexes a run of bytes. Before its first mark comes the index before it, and after its last one beyond it.
     *
     * @param spare how many more places the array must have, for the caller's use
     */
    int[] of(byte[] bytes, int from, int to, CsvDialect dialect, int spare) {
        delimiters = Words.repeat(dialect.delimiter[0]);
        quotes = dialect.quote == CsvDialect.NONE ? delimiters : Words.repeat(dialect.quote);
        indexes[0] = from - 1;
        count = 1;
        over(bytes, from, to);
        while (indexes[count - 1] >= to) {
            count--;
        }
        indexes[count] = to;
        if (indexes.length - count <= spare) {
            indexes = Arrays.copyOf(indexes, indexes.length + spare);
        }
        return indexes;
    }

    /** The number of indexes before the one that lies beyond the bytes. */
    int count() {
        return count;
    }

    @Override
    protected void take(byte[] bytes, int from, int to) {
        if (indexes.length - count <= STRETCH + EAGER) {
            indexes = Arrays.copyOf(indexes, 2 * indexes.length);
        }
        int length = (to - from + BLOCK - 1) & -BLOCK;
        System.arraycopy(bytes, from, masks, 0, length);
        mask(masks, length, delimiters, quotes);
        for (int at = 0; at < length; at += BLOCK) {
            count = store(gather(masks, at), from + at, indexes, count);
        }
    }

    /**
     * Replaces each word by one whose lowest byte has a bit for each of its marks. It works in place and without a
     * multiplication, because the JIT then turns it into vector instructions.
     */
    private static void mask(byte[] words, int length, long delimiters, long quotes) {
        for (int i = 0; i < length; i += Long.BYTES) {
            long word = Words.at(words, i);
            long low = word & Words.LOW_BITS;
            long plain = ((low ^ delimiters) + Words.LOW_BITS) & ((low ^ quotes) + Words.LOW_BITS) & (low + ABOVE_CR);
            long bits = (~(plain | word) >>> 7) & Words.ONES;
            bits |= bits >>> 7;
            bits |= bits >>> 14;
            Words.set(words, i, bits | (bits >>> 28));
        }
    }

    private static long gather(byte[] masks, int at) {
        long bits = 0;
        for (int i = 0; i < BLOCK; i += Long.BYTES) {
            bits |= (masks[at + i] & 0xFFL) << i;
        }
        return bits;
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
