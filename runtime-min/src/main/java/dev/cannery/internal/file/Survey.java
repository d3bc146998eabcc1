package dev.cannery.internal.file;

import dev.cannery.internal.value.Words;

/**
 * What a cutter must know of all a chunk's bytes: how many lines end in them, and whether there is a quote. Its loops have no
 * branch, and the JIT turns them into vector instructions.
 */
public final class Survey {
    private static final long LINE_FEEDS = '\n' * Words.ONES;
    private static final long RETURNS = '\r' * Words.ONES;
    private static final long EVEN_BYTES = 0x00FF00FF00FF00FFL;

    private int lines;
    private boolean hasQuote;
    private long quotes;

    /** Some byte of this has its highest bit set if there is a CR, and its lowest if there is a quote. */
    private long found;

    private final Sweep lineFeeds = new Sweep() {
        @Override
        protected void take(byte[] bytes, int from, int to) {
            long sums = 0;
            for (int i = from; i < to; i += Long.BYTES) {
                sums += Words.zeros(Words.at(bytes, i) ^ LINE_FEEDS) >>> 7;
            }
            lines += total(sums);
        }
    };

    private final Sweep returnsAndQuotes = new Sweep() {
        @Override
        protected void take(byte[] bytes, int from, int to) {
            long pattern = quotes;
            long bits = 0;
            for (int i = from; i < to; i += Long.BYTES) {
                long word = Words.at(bytes, i);
                bits |= Words.zeros(word ^ RETURNS) | Words.zeros(word ^ pattern) >>> 7;
            }
            found |= bits;
        }
    };

    private final Sweep loneReturns = new Sweep() {
        @Override
        protected void take(byte[] bytes, int from, int to) {
            long sums = 0;
            for (int i = from; i < to; i += Long.BYTES) {
                sums += (Words.zeros(Words.at(bytes, i) ^ RETURNS) & ~Words.zeros(Words.at(bytes, i + 1) ^ LINE_FEEDS))
                        >>> 7;
            }
            lines += total(sums);
        }
    };

    /** Looks at a run of bytes. A CR at its end counts as a line end. */
    public void of(byte[] bytes, int from, int to, byte quote) {
        // The last word is taken byte by byte, since a CR's successor must be there.
        int end = from + (Math.max(0, to - from - 1) & -Long.BYTES);
        lines = Words.countLines(bytes, end, to, to);
        quotes = Words.repeat(quote);
        found = 0;
        lineFeeds.over(bytes, from, end);
        returnsAndQuotes.over(bytes, from, end);
        if ((found & Words.HIGH_BITS) != 0) {
            loneReturns.over(bytes, from, end);
        }
        hasQuote = (found & Words.ONES) != 0 || Words.find(bytes, end, to, quote) < to;
    }

    public int lines() {
        return lines;
    }

    public boolean hasQuote() {
        return hasQuote;
    }

    /** Adds up a word's bytes, each of which has counted for one place in the words of a stretch. */
    private static int total(long sums) {
        return (int) ((((sums & EVEN_BYTES) + ((sums >>> Byte.SIZE) & EVEN_BYTES)) * 0x0001000100010001L) >>> 48);
    }
}
