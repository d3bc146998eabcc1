package dev.cannery.internal.operator;

import dev.cannery.internal.store.spill.Background;
import dev.cannery.internal.store.spill.Entry;
import dev.cannery.internal.store.spill.Spill;
import dev.cannery.internal.store.spill.Tape;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * An index in memory. The entries of a bucket lie side by side in one array, so that finding all of a key's rows
 * costs two cache misses however many they are.
 */
final class HashIndex implements Index {
    /** Replaces the input's number in an entry that has been found. Threads may race to write it. */
    private static final byte FOUND = -2;

    private static final int LEAST_BUCKETS_PER_THREAD = 1 << 16;
    private static final int MAX_BYTES = Integer.MAX_VALUE - 16;

    private final Spill spill;
    private final long claimed;
    private final Buckets buckets;
    private final byte[] entries;
    private final int[] starts;

    private HashIndex(Spill spill, long claimed, Buckets buckets) {
        this.spill = spill;
        this.claimed = claimed;
        this.buckets = buckets;
        this.entries = buckets.entries;
        this.starts = buckets.starts;
    }

    /** Indexes those of a sealed tape's entries whose key is not empty, or gives null if they do not fit the budget. */
    static @Nullable HashIndex of(OperatorEnvironment environment, Tape rows) throws Exception {
        long count = Long.highestOneBit(rows.size() | 1);
        long bytes = rows.bytes() + count * Integer.BYTES;
        if (bytes > MAX_BYTES || !environment.spill.claim(bytes)) {
            return null;
        }
        return new HashIndex(environment.spill, bytes, new Buckets(rows, (int) count, environment.context.threads()));
    }

    /** Stops the run if two entries have one key. */
    void checkUnique(TransformInstance copy) {
        Entry earlier = new Entry();
        Entry later = new Entry();
        for (int bucket = 0; bucket < starts.length - 1; bucket++) {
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
    long found(int threads) throws Exception {
        long count = starts.length - 1L;
        long[] found = new long[(int) Math.min(threads, 1 + count / LEAST_BUCKETS_PER_THREAD)];
        Background.runAll(
                found.length,
                share -> found[share] = found(
                        starts[(int) (count * share / found.length)],
                        starts[(int) (count * (share + 1) / found.length)]));
        return Arrays.stream(found).sum();
    }

    private long found(int from, int to) {
        Entry entry = new Entry();
        long count = 0;
        for (int position = from; position < to; ) {
            position = entry.moveTo(entries, position);
            count += entries[entry.valueFrom()] == FOUND ? 1 : 0;
        }
        return count;
    }

    /** Whether some finder has given an entry with this key. */
    boolean isFound(Entry key, Entry scratch) {
        int bucket = buckets.of(key);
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
                int bucket = buckets.of(key);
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
