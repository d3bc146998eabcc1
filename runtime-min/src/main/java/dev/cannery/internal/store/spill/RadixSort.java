package dev.cannery.internal.store.spill;

import dev.cannery.api.data.Buffer;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;

/** A stable sort of the entries in one buffer: by the first eight bytes of their keys, ties by the next eight. */
final class RadixSort {
    private static final int INSERTION_LIMIT = 48;

    private final Entry entry = new Entry();
    private final int[] starts = new int[256];
    private byte[] bytes = {};
    private int[] positions = new int[16];
    private long[] words = {};
    private int[] sparePositions = {};
    private long[] spareWords = {};

    /** Ranges that are still to be sorted, each with the offset in the key before which its entries are equal. */
    private final Deque<int[]> ties = new ArrayDeque<>();

    /** The positions of a buffer's entries in key order. No key may be the start of another. */
    int[] order(Buffer entries) {
        bytes = entries.array();
        int count = 0;
        for (int at = 0; at < entries.length(); at = entry.moveTo(bytes, at)) {
            if (count == positions.length) {
                positions = Arrays.copyOf(positions, 2 * count);
            }
            positions[count++] = at;
        }
        if (words.length < count) {
            words = new long[count + count / 8];
            spareWords = new long[words.length];
            sparePositions = new int[words.length];
        }
        sort(0, count, 0);
        while (!ties.isEmpty()) {
            int[] range = ties.pop();
            sort(range[0], range[1], range[2]);
        }
        return Arrays.copyOf(positions, count);
    }

    private void sort(int from, int to, int offset) {
        long differing = 0;
        int longest = 0;
        for (int i = from; i < to; i++) {
            entry.moveTo(bytes, positions[i]);
            words[i] = entry.keyWord(offset);
            differing |= words[i] ^ words[from];
            longest = Math.max(longest, entry.keyLength());
        }
        if (to - from <= INSERTION_LIMIT) {
            insertionSort(from, to);
        } else {
            for (int shift = 0; shift < Long.SIZE; shift += Byte.SIZE) {
                if (((differing >>> shift) & 0xFF) != 0) {
                    distribute(from, to, shift);
                }
            }
        }
        if (longest > offset + Long.BYTES) {
            findTies(from, to, offset + Long.BYTES);
        }
    }

    private void findTies(int from, int to, int offset) {
        int first = from;
        for (int i = from + 1; i <= to; i++) {
            if (i == to || words[i] != words[first]) {
                if (i - first > 1) {
                    ties.push(new int[] {first, i, offset});
                }
                first = i;
            }
        }
    }

    private void distribute(int from, int to, int shift) {
        Arrays.fill(starts, 0);
        for (int i = from; i < to; i++) {
            starts[(int) (words[i] >>> shift) & 0xFF]++;
        }
        for (int digit = 0, next = from; digit < starts.length; digit++) {
            int count = starts[digit];
            starts[digit] = next;
            next += count;
        }
        for (int i = from; i < to; i++) {
            int target = starts[(int) (words[i] >>> shift) & 0xFF]++;
            spareWords[target] = words[i];
            sparePositions[target] = positions[i];
        }
        System.arraycopy(spareWords, from, words, from, to - from);
        System.arraycopy(sparePositions, from, positions, from, to - from);
    }

    private void insertionSort(int from, int to) {
        for (int i = from + 1; i < to; i++) {
            long word = words[i];
            int position = positions[i];
            int at = i;
            for (; at > from && Long.compareUnsigned(words[at - 1], word) > 0; at--) {
                words[at] = words[at - 1];
                positions[at] = positions[at - 1];
            }
            words[at] = word;
            positions[at] = position;
        }
    }
}
