package dev.cannery.internal.operator;

import dev.cannery.api.data.Buffer;
import dev.cannery.internal.store.pack.KeyPacker;
import dev.cannery.internal.store.spill.Background;
import dev.cannery.internal.store.spill.Entries;
import dev.cannery.internal.store.spill.Entry;
import dev.cannery.internal.store.spill.Tape;

/**
 * Lays a tape's entries out in one array, bucket by bucket and within each in input order. Writing each entry straight
 * to its bucket would miss the cache twice, so entries first go to one of a few hundred regions, and then each region,
 * which fits the cache, is put in order. Both steps use all threads.
 */
final class Buckets {
    private static final int REGION_BITS = 9;
    private static final int LEAST_PAGES_PER_THREAD = 16;

    final byte[] entries;
    /** Where each bucket starts, and last where they all end. */
    final int[] starts;

    private final Tape rows;
    private final int mask;
    private final int shift;
    private final int threads;
    /** For each thread and region, how many bytes the thread has for it; later, where it writes the next. */
    private final int[][] cursors;

    private final int[] regionStarts;

    /** Takes the entries whose key is not empty into a number of buckets that is a power of two. */
    Buckets(Tape rows, int count, int mostThreads) throws Exception {
        this.rows = rows;
        this.entries = new byte[(int) rows.bytes() + Long.BYTES];
        this.starts = new int[count + 1];
        this.mask = count - 1;
        this.shift = Math.max(0, Integer.numberOfTrailingZeros(count) - REGION_BITS);
        this.threads = Math.max(1, Math.min(mostThreads, rows.pages() / LEAST_PAGES_PER_THREAD));
        this.cursors = new int[threads][count >> shift];
        this.regionStarts = new int[(count >> shift) + 1];
        Background.runAll(threads, this::measure);
        placeRegions();
        Background.runAll(threads, this::scatter);
        Background.runAll(threads, this::orderRegions);
    }

    /** Keys that differ only in their last byte get neighbouring buckets, which serves rows that come in key order. */
    int of(Entry entry) {
        int last = entry.keyTo() - 1;
        return (KeyPacker.hash(entry.array(), entry.keyFrom(), last) + (entry.array()[last] & 0xFF)) & mask;
    }

    private Entries share(int thread) {
        long pages = rows.pages();
        return rows.read((int) (pages * thread / threads), (int) (pages * (thread + 1) / threads));
    }

    private void measure(int thread) {
        int[] sizes = cursors[thread];
        Entries share = share(thread);
        for (Entry entry = share.next(); entry != null; entry = share.next()) {
            if (entry.keyLength() > 0) {
                sizes[of(entry) >> shift] += entry.length();
            }
        }
    }

    private void placeRegions() {
        int total = 0;
        for (int region = 0; region < regionStarts.length - 1; region++) {
            for (int[] cursor : cursors) {
                int size = cursor[region];
                cursor[region] = total;
                total += size;
            }
            regionStarts[region + 1] = total;
        }
    }

    private void scatter(int thread) {
        int[] cursor = cursors[thread];
        Entries share = share(thread);
        for (Entry entry = share.next(); entry != null; entry = share.next()) {
            if (entry.keyLength() > 0) {
                int region = of(entry) >> shift;
                System.arraycopy(entry.array(), entry.start(), entries, cursor[region], entry.length());
                cursor[region] += entry.length();
            }
        }
    }

    private void orderRegions(int thread) {
        Buffer copy = new Buffer(0);
        for (int region = thread; region < regionStarts.length - 1; region += threads) {
            copy.setLength(0);
            copy.append(entries, regionStarts[region], regionStarts[region + 1] - regionStarts[region]);
            order(region, copy);
        }
    }

    /** Each bucket's size, then its start and at last its end stand in the place after its own. */
    private void order(int region, Buffer copy) {
        Entry entry = new Entry();
        for (int position = 0; position < copy.length(); ) {
            position = entry.moveTo(copy.array(), position);
            starts[of(entry) + 1] += entry.length();
        }
        int total = regionStarts[region];
        for (int bucket = region << shift; bucket < (region + 1) << shift; bucket++) {
            int size = starts[bucket + 1];
            starts[bucket + 1] = total;
            total += size;
        }
        for (int position = 0; position < copy.length(); ) {
            position = entry.moveTo(copy.array(), position);
            int place = of(entry) + 1;
            System.arraycopy(entry.array(), entry.start(), entries, starts[place], entry.length());
            starts[place] += entry.length();
        }
    }
}
