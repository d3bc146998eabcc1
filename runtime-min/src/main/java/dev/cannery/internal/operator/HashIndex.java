package dev.cannery.internal.operator;

import dev.cannery.internal.pack.KeyPacker;
import dev.cannery.internal.spill.Entries;
import dev.cannery.internal.spill.Entry;
import dev.cannery.internal.spill.Spill;
import dev.cannery.internal.spill.Tape;
import org.jspecify.annotations.Nullable;

/**
 * An index in memory. The entries of a bucket lie side by side in one array, so that finding all of a key's rows
 * costs two cache misses however many they are.
 */
final class HashIndex implements Index {
    /** Replaces the input's number in an entry that has been found. Threads may race to write it. */
    private static final byte FOUND = -2;

    private static final int MAX_BYTES = Integer.MAX_VALUE - 16;

    private final Spill spill;
    private final long claimed;
    private final byte[] entries;
    /** Where each bucket starts, and last where they all end. */
    private final int[] starts;

    private final int mask;

    private HashIndex(Spill spill, long claimed, int buckets, Tape rows) {
        this.spill = spill;
        this.claimed = claimed;
        this.entries = new byte[(int) rows.bytes() + Long.BYTES];
        this.starts = new int[buckets + 1];
        this.mask = buckets - 1;
        measure(rows.read());
        fill(rows.read());
    }

    /** Indexes those of a tape's entries whose key is not empty, or gives null if they do not fit the budget. */
    static @Nullable HashIndex of(Tape rows, Spill spill) {
        long buckets = Long.highestOneBit(rows.size() | 1);
        long bytes = rows.bytes() + buckets * Integer.BYTES;
        return bytes <= MAX_BYTES && spill.claim(bytes) ? new HashIndex(spill, bytes, (int) buckets, rows) : null;
    }

    /** Keys that differ only in their last byte get neighbouring buckets, which serves rows that come in key order. */
    private int bucket(Entry entry) {
        int last = entry.keyTo() - 1;
        return (KeyPacker.hash(entry.array(), entry.keyFrom(), last) + (entry.array()[last] & 0xFF)) & mask;
    }

    /** Leaves each bucket's start in the place after its own, from which {@link #fill} moves it on to its end. */
    private void measure(Entries rows) {
        for (Entry entry = rows.next(); entry != null; entry = rows.next()) {
            if (entry.keyLength() > 0) {
                starts[bucket(entry) + 1] += entry.length();
            }
        }
        for (int i = 1, total = 0; i < starts.length; i++) {
            int length = starts[i];
            starts[i] = total;
            total += length;
        }
    }

    private void fill(Entries rows) {
        for (Entry entry = rows.next(); entry != null; entry = rows.next()) {
            if (entry.keyLength() > 0) {
                int place = bucket(entry) + 1;
                System.arraycopy(entry.array(), entry.start(), entries, starts[place], entry.length());
                starts[place] += entry.length();
            }
        }
    }

    /** Stops the run if two entries have one key. */
    void checkUnique(Copy copy) {
        Entry earlier = new Entry();
        Entry later = new Entry();
        for (int bucket = 0; bucket <= mask; bucket++) {
            for (int position = starts[bucket]; position < starts[bucket + 1]; ) {
                position = later.moveTo(entries, position);
                for (int other = starts[bucket]; other < later.start(); ) {
                    other = earlier.moveTo(entries, other);
                    if (earlier.hasKeyOf(later)) {
                        throw Join.repeated(copy, earlier, later);
                    }
                }
            }
        }
    }

    /** How many entries some finder has given. */
    long found() {
        Entry entry = new Entry();
        long count = 0;
        for (int position = 0; position < starts[mask + 1]; ) {
            position = entry.moveTo(entries, position);
            count += entries[entry.valueFrom()] == FOUND ? 1 : 0;
        }
        return count;
    }

    /** Whether some finder has given an entry with this key. */
    boolean isFound(Entry key, Entry scratch) {
        int bucket = bucket(key);
        for (int position = starts[bucket]; position < starts[bucket + 1]; ) {
            position = scratch.moveTo(entries, position);
            if (scratch.hasKeyOf(key)) {
                return entries[scratch.valueFrom()] == FOUND;
            }
        }
        return false;
    }

    void release() {
        spill.release(claimed);
    }

    @Override
    public Finder finder() {
        return new Finder() {
            private final Entry candidate = new Entry();
            private Entry key = candidate;
            private int position;
            private int end;

            @Override
            @SuppressWarnings("ReferenceEquality") // Skipping the store skips the collector's write barrier.
            public void find(Entry newKey) {
                if (key != newKey) {
                    key = newKey;
                }
                int bucket = bucket(key);
                position = starts[bucket];
                end = starts[bucket + 1];
            }

            @Override
            public @Nullable Entry next() {
                while (position < end) {
                    position = candidate.moveTo(entries, position);
                    if (candidate.hasKeyOf(key)) {
                        entries[candidate.valueFrom()] = FOUND;
                        return candidate;
                    }
                }
                return null;
            }
        };
    }
}
