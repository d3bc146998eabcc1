package dev.cannery.internal.format.csv;

import dev.cannery.internal.value.Words;

/**
 * What a cutter must know of all a chunk's bytes: how many lines end in them, and whether there is a quote. Its loops have no
 * branch, and the JIT turns them into vector instructions.
 */
final class Survey {
    /** Each byte of a sum counts for one place in the words, and may not overflow. */
    private static final int STRETCH = 255 * Long.BYTES;

    private static final long LINE_FEEDS = '\n' * Words.ONES;
    private static final long RETURNS = '\r' * Words.ONES;
    private static final long EVEN_BYTES = 0x00FF00FF00FF00FFL;

    int lines;
    boolean hasQuote;

    /** Looks at a run of bytes. A CR at its end counts as a line end. */
    void of(byte[] bytes, int from, int to, byte quote) {
        // The last word is left to the loop for odd bytes, since a CR's successor must be there.
        int end = from + (Math.max(0, to - from - 1) & -Long.BYTES);
        lines = Words.countLines(bytes, end, to, to);
        hasQuote = Words.find(bytes, end, to, quote) < to;
        for (int at = from; at < end; at += STRETCH) {
            int stop = Math.min(end, at + STRETCH);
            lines += total(lineFeeds(bytes, at, stop));
            long found = returnsAndQuotes(bytes, at, stop, Words.repeat(quote));
            hasQuote |= (found & Words.ONES) != 0;
            lines += (found & Words.HIGH_BITS) == 0 ? 0 : total(loneReturns(bytes, at, stop));
        }
    }

    private static long lineFeeds(byte[] bytes, int from, int to) {
        long sum = 0;
        for (int i = from; i < to; i += Long.BYTES) {
            sum += Words.zeros(Words.at(bytes, i) ^ LINE_FEEDS) >>> 7;
        }
        return sum;
    }

    /** Some byte of the result has its highest bit set if there is a CR, and its lowest if there is a quote. */
    private static long returnsAndQuotes(byte[] bytes, int from, int to, long quotes) {
        long found = 0;
        for (int i = from; i < to; i += Long.BYTES) {
            long word = Words.at(bytes, i);
            found |= Words.zeros(word ^ RETURNS) | Words.zeros(word ^ quotes) >>> 7;
        }
        return found;
    }

    private static long loneReturns(byte[] bytes, int from, int to) {
        long sum = 0;
        for (int i = from; i < to; i += Long.BYTES) {
            sum += (Words.zeros(Words.at(bytes, i) ^ RETURNS) & ~Words.zeros(Words.at(bytes, i + 1) ^ LINE_FEEDS))
                    >>> 7;
        }
        return sum;
    }

    private static int total(long sums) {
        return (int) (((sums & EVEN_BYTES) + (sums >>> Byte.SIZE & EVEN_BYTES)) * 0x0001000100010001L >>> 48);
    }
}
