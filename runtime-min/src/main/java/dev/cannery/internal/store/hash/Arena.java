package dev.cannery.internal.store.hash;

import java.util.Arrays;

/**
 * Runs of bytes that never move, cut from large pages and known by an {@code int} address. However many they are, the
 * garbage collector sees only the pages.
 */
public final class Arena {
    /** No address. */
    public static final int NONE = -1;

    private static final int OFFSET_BITS = 22;
    private static final int MOST_PAGES = 1 << (Integer.SIZE - OFFSET_BITS);
    private static final int LEAST_PAGE = 256;

    /** A page is this much short of a power of two, so that with its header it fills whole regions of the heap. */
    private static final int SLACK = 64;

    private final MemoryAccount memory;
    private byte[][] pages = new byte[4][];

    /** How much of each page is in use, but for the last. */
    private int[] ends = new int[4];

    private int last = -1;
    private int used;
    private int capacity;
    private long size;

    public Arena(MemoryAccount memory) {
        this.memory = memory;
    }

    /** The address of so many new bytes, at least one. They are zero, unless the arena has been {@link #rewind rewound}. */
    public int allocate(int length) {
        if (length > capacity - used) {
            addPage(length);
        }
        int address = last << OFFSET_BITS | used;
        used += length;
        return address;
    }

    private void addPage(int least) {
        long usual = Math.max(LEAST_PAGE, Math.min(1 << OFFSET_BITS, Long.highestOneBit(size / 4))) - SLACK;
        int length = (int) Math.max(least + (long) Long.BYTES, usual);
        if (last + 1 == MOST_PAGES) {
            throw new OutOfMemoryError("a hash table has outgrown its addresses");
        } else if (last + 1 == pages.length) {
            pages = Arrays.copyOf(pages, 2 * pages.length);
            ends = Arrays.copyOf(ends, pages.length);
        } else if (last > MOST_PAGES * 3 / 4) {
            memory.overdraw();
        }
        memory.take(length);
        pages[last + 1] = new byte[length];
        if (last >= 0) {
            ends[last] = used;
        }
        last++;
        size += length;
        used = 0;
        capacity = length - Long.BYTES; // So that the last bytes too can be read as a word.
    }

    /** Says that so many bytes at an address are needed no more. That frees them only if they have a page to themselves. */
    public void free(int address, int length) {
        int page = address >>> OFFSET_BITS;
        if (page != last && pages[page].length == length + Long.BYTES) {
            memory.giveBack(pages[page].length);
            size -= pages[page].length;
            pages[page] = new byte[0];
        }
    }

    public byte[] page(int address) {
        return pages[address >>> OFFSET_BITS];
    }

    /** Where in its page an address is. */
    public static int offset(int address) {
        return address & ((1 << OFFSET_BITS) - 1);
    }

    /** The address that was given out after this one, which has this length; or {@link #NONE}. */
    int after(int address, int length) {
        int page = address >>> OFFSET_BITS;
        if (offset(address) + length < (page == last ? used : ends[page])) {
            return address + length;
        }
        return page == last ? NONE : (page + 1) << OFFSET_BITS;
    }

    /** Forgets all addresses. A single small page is kept, to be used again. */
    public void rewind() {
        if (last == 0 && capacity < 1 << OFFSET_BITS) {
            used = 0;
        } else {
            clear();
        }
    }

    /** Forgets all addresses, and frees all pages. */
    public void clear() {
        Arrays.fill(pages, null);
        memory.giveBack(size);
        last = -1;
        used = 0;
        capacity = 0;
        size = 0;
    }
}
