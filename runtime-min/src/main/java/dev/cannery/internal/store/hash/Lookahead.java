package dev.cannery.internal.store.hash;

import dev.cannery.internal.store.spill.Entry;

/**
 * Hashes a block of entries, and brings their slots and records into the cache before they are searched for. Loads that do
 * not depend on each other miss the cache together, where those of one search after another would miss it in turn.
 */
public final class Lookahead {
    public final int[] hashes = new int[HashTable.BLOCK];

    /** For a large table, the record that each entry will most likely find, or {@link Arena#NONE}. */
    public final int[] records = new int[HashTable.BLOCK];

    private final HashTable table;
    private final int reach;
    private final Entry entry = new Entry();
    private final long[] homes = new long[HashTable.BLOCK];

    @SuppressWarnings("unused") // Without this store, the compiler would drop the loads.
    private int touched;

    /** For one thread, which will read about so many bytes of each entry that it finds. */
    public Lookahead(HashTable table, int reach) {
        this.table = table;
        this.reach = reach;
    }

    /** Looks at the next block of entries, or as many as there are, and gives their number. */
    public int look(byte[] entries, int from, int to) {
        int count = 0;
        for (int at = from; at < to && count < HashTable.BLOCK; count++) {
            at = entry.moveTo(entries, at);
            hashes[count] = HashTable.hash(entry);
        }
        if (table.isLarge()) {
            find(count);
            touch(count);
        }
        return count;
    }

    private void find(int count) {
        for (int i = 0; i < count; i++) {
            homes[i] = table.home(hashes[i]);
        }
        for (int i = 0; i < count; i++) {
            records[i] = table.guess(hashes[i], homes[i]);
        }
    }

    /** Loads both ends of what will be read of each of the {@link #records}. */
    public void touch(int count) {
        int sum = 0;
        for (int i = 0; i < count; i++) {
            if (records[i] != Arena.NONE) {
                byte[] page = table.page(records[i]);
                sum += page[Arena.offset(records[i])]
                        + page[Math.min(page.length - 1, table.entryOf(records[i]) + reach)];
            }
        }
        touched = sum;
    }
}
