package dev.cannery.parquet.internal.read;

import dev.cannery.parquet.internal.LittleEndian;

/** Small numbers in Parquet's mix of repeated and bit-packed runs: levels, and the numbers of dictionary entries. */
final class Runs {
    private byte[] bytes = {};
    private int at;
    private int end;
    private int width;

    /** How many numbers the current run still has. */
    private int left;

    /** The number that the run repeats, or -1 if it is bit-packed. */
    private int repeated;

    private long bit;

    /** Starts on a range of a padded array. */
    void begin(byte[] page, int from, int to, int bits) {
        if (bits < 0 || bits > Integer.SIZE || from > to) {
            throw new IllegalStateException("a page's runs are malformed");
        }
        bytes = page;
        at = from;
        end = to;
        width = bits;
        repeated = 0;
        left = bits == 0 ? Integer.MAX_VALUE : 0;
    }

    int next() {
        if (left == 0) {
            nextRun();
        }
        left--;
        if (repeated >= 0) {
            return repeated;
        }
        long word = LittleEndian.longAt(bytes, (int) (bit >>> 3)) >>> (bit & 7);
        bit += width;
        return (int) (word & ((1L << width) - 1));
    }

    private void nextRun() {
        while (left == 0) {
            long header = header();
            if ((header & 1) == 0) {
                left = (int) Math.min(header >>> 1, Integer.MAX_VALUE);
                repeated = (int) (LittleEndian.longAt(bytes, at) & ((1L << width) - 1));
                at += (width + 7) / Byte.SIZE;
                if (at > end || repeated < 0) {
                    throw new IllegalStateException("a page's runs are malformed");
                }
            } else {
                // Some writers leave out the padding of the last group of eight.
                int size = (int) Math.min((header >>> 1) * width, end - at);
                left = (int) Math.min((long) size * Byte.SIZE / width, Integer.MAX_VALUE);
                repeated = -1;
                bit = (long) at * Byte.SIZE;
                at += size;
            }
        }
    }

    private long header() {
        long header = 0;
        for (int shift = 0; at < end && shift < Integer.SIZE; shift += 7) {
            byte octet = bytes[at++];
            header |= (octet & 0x7FL) << shift;
            if (octet >= 0) {
                return header;
            }
        }
        throw new IllegalStateException("a page has too few values");
    }
}
