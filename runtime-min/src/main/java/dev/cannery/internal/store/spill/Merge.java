package dev.cannery.internal.store.spill;

import dev.cannery.internal.store.pack.KeyPacker;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Merges sorted entries through a tree of losers. Of equal keys, that of the earlier source comes first.
 *
 * <p>Matches are played on <em>offset-value codes</em>. A key's code says where it first differs from the key that last beat it,
 * and what it has there. Of two keys that lost to the same one, the lesser has the lesser code, so however long a start they
 * share, their bytes are compared only if their codes are equal.
 */
public final class Merge implements Entries {
    /** The code of a key that equals the one before it, and that of a source which has ended. */
    private static final long REPEATED = 0, ENDED = Long.MAX_VALUE;

    /** A code has so many bytes of the key. Above them it has their offset, counted down from {@link #NO_OFFSET}. */
    private static final int UNIT = Integer.BYTES;

    private static final long NO_OFFSET = Integer.MAX_VALUE - 1;

    private final Entries[] sources;
    private final @Nullable Entry[] heads;
    private final long[] codes;

    /** The loser of each match, where the leaves follow the last match; and at 0, the winner. */
    private final int[] tree;

    private boolean started;

    public Merge(List<? extends Entries> sources) {
        this.sources = sources.toArray(new Entries[0]);
        heads = new Entry[sources.size()];
        codes = new long[sources.size()];
        tree = new int[sources.size()];
    }

    @Override
    public @Nullable Entry next() {
        if (sources.length == 0) {
            return null;
        }
        tree[0] = started ? replay(tree[0]) : play(1);
        started = true;
        return heads[tree[0]];
    }

    private int play(int match) {
        if (match >= sources.length) {
            int source = match - sources.length;
            Entry head = sources[source].next();
            heads[source] = head;
            codes[source] = head == null ? ENDED : code(0, head.keyWord(0));
            return source;
        }
        int left = play(2 * match);
        int right = play(2 * match + 1);
        boolean leftWins = codes[left] == codes[right] ? winsTie(left, right) : codes[left] < codes[right];
        tree[match] = leftWins ? right : left;
        return leftWins ? left : right;
    }

    /** Masks take the place of a branch on who wins, which no predictor could learn. */
    private int replay(int source) {
        advance(source);
        int winner = source;
        for (int match = (source + sources.length) >>> 1; match > 0; match >>>= 1) {
            int other = tree[match];
            long lead = codes[other] - codes[winner];
            int swap = (other ^ winner) & (lead != 0 ? (int) (lead >> 63) : winsTie(other, winner) ? -1 : 0);
            tree[match] = other ^ swap;
            winner ^= swap;
        }
        return winner;
    }

    @SuppressWarnings("ReferenceEquality") // Skipping the store skips the collector's write barrier.
    private void advance(int source) {
        Entry last = heads[source];
        if (last == null) {
            return;
        }
        byte[] bytes = last.array();
        int from = last.keyFrom();
        int to = last.keyTo();
        Entry head = sources[source].next();
        if (head != last) {
            heads[source] = head;
        }
        codes[source] = head == null ? ENDED : code(head, bytes, from, to, 0);
    }

    /** Decides a match between equal codes by the keys' further bytes, and gives the loser its code against the winner. */
    private boolean winsTie(int one, int other) {
        Entry first = heads[one];
        Entry second = heads[other];
        if (first == null || second == null || codes[one] == REPEATED) {
            return one < other;
        }
        int offset = (int) (NO_OFFSET - (codes[one] >>> Integer.SIZE)) + UNIT;
        long firstCode = code(first, second.array(), second.keyFrom(), second.keyTo(), offset);
        long secondCode = code(second, first.array(), first.keyFrom(), first.keyTo(), offset);
        boolean wins = firstCode == secondCode ? one < other : firstCode < secondCode;
        codes[wins ? other : one] = wins ? secondCode : firstCode;
        return wins;
    }

    /** The code of an entry's key against another, which is known to be the same before an offset. */
    private static long code(Entry entry, byte[] other, int from, int to, int start) {
        for (int offset = start; offset < entry.keyLength() || offset < to - from; offset += Long.BYTES) {
            long word = entry.keyWord(offset);
            long difference = word ^ KeyPacker.word(other, from + offset, to);
            if (difference != 0) {
                int equalBits = Long.numberOfLeadingZeros(difference) & Integer.SIZE;
                return code(offset + equalBits / Byte.SIZE, word << equalBits);
            }
        }
        return REPEATED;
    }

    private static long code(int offset, long word) {
        return (NO_OFFSET - offset) << Integer.SIZE | word >>> Integer.SIZE;
    }
}
