package dev.cannery.internal.store.spill;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Merges sorted entries through a tree of losers. Of equal keys, that of the earlier source comes first. */
public final class Merge implements Entries {
    private final Entries[] sources;
    private final @Nullable Entry[] heads;
    /** Each head's first eight key bytes, shifted to compare as signed numbers. They settle most matches. */
    private final long[] words;
    /** The loser of each match, where the leaves follow the last match; and at 0, the winner. */
    private final int[] tree;

    private boolean started;

    public Merge(List<? extends Entries> sources) {
        this.sources = sources.toArray(new Entries[0]);
        heads = new Entry[sources.size()];
        words = new long[sources.size()];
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
            advance(match - sources.length);
            return match - sources.length;
        }
        int left = play(2 * match);
        int right = play(2 * match + 1);
        boolean leftWins = precedes(left, right);
        tree[match] = leftWins ? right : left;
        return leftWins ? left : right;
    }

    private int replay(int source) {
        advance(source);
        int winner = source;
        for (int match = (source + sources.length) / 2; match > 0; match /= 2) {
            int other = tree[match];
            if (precedes(other, winner)) {
                tree[match] = winner;
                winner = other;
            }
        }
        return winner;
    }

    @SuppressWarnings("ReferenceEquality") // Skipping the store skips the collector's write barrier.
    private void advance(int source) {
        Entry head = sources[source].next();
        if (heads[source] != head) {
            heads[source] = head;
        }
        words[source] = head == null ? Long.MAX_VALUE : head.keyWord(0) + Long.MIN_VALUE;
    }

    private boolean precedes(int one, int other) {
        if (words[one] != words[other]) {
            return words[one] < words[other];
        }
        Entry first = heads[one];
        Entry second = heads[other];
        if (first == null || second == null) {
            return first != null;
        }
        int order = first.keyLength() <= Long.BYTES ? 0 : first.compareKey(second);
        return order == 0 ? one < other : order < 0;
    }
}
