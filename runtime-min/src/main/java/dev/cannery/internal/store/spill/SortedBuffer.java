package dev.cannery.internal.store.spill;

import org.jspecify.annotations.Nullable;

/** A buffer's entries in key order, each where it was added. */
final class SortedBuffer implements Entries {
    private static final int READ_AHEAD = 32;

    private final Entry entry = new Entry();
    private final Runnable whenRead;
    private byte[] bytes;
    private int[] order;
    private int next;

    @SuppressWarnings("unused") // Without this store, the compiler would drop the reading ahead.
    private int touched;

    /** @param whenRead called once, after the last entry has been taken */
    SortedBuffer(byte[] bytes, int[] order, Runnable whenRead) {
        this.bytes = bytes;
        this.order = order;
        this.whenRead = whenRead;
    }

    @Override
    public @Nullable Entry next() {
        if (next % READ_AHEAD == 0) {
            readAhead();
        }
        if (next >= order.length) {
            return end();
        }
        entry.moveTo(bytes, order[next++]);
        return entry;
    }

    /** Loads that do not depend on each other miss the cache together, where those of the reader would miss it in turn. */
    private void readAhead() {
        int sum = 0;
        int reach = bytes.length / Math.max(1, order.length);
        for (int i = next; i < Math.min(order.length, next + READ_AHEAD); i++) {
            sum += bytes[order[i]] + bytes[Math.min(bytes.length - 1, order[i] + Math.min(reach, 64))];
        }
        touched = sum;
    }

    private @Nullable Entry end() {
        if (order.length > 0) {
            bytes = new byte[0];
            order = new int[0];
            entry.moveTo(new byte[2], 0);
            whenRead.run();
        }
        return null;
    }
}
