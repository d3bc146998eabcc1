package dev.cannery.parquet.internal.read;

import dev.cannery.parquet.internal.LittleEndian;
import java.util.Arrays;

/** Small numbers in Parquet's mix of repeated and bit-packed runs: levels, booleans, and indices into a dictionary. */
final class Runs {
    private static final int PACKED = -1;

    /** A run of one number, with the longest header. */
    private static final int MOST_BYTES_PER_NUMBER = 9;

    private final ByteWindow in;
    private int width;

    /** How many numbers the current run still has. */
    private long left;

    /** The number that the run repeats, or {@link #PACKED}. */
    private int repeated;

    /** How many bits of the next byte have been taken. */
    private int bit;

    Runs(ByteWindow in) {
        this.in = in;
    }

    /** So many bytes must be in the window before so many numbers are read. Fetching here would be inlined into every loop. */
    static long mostBytes(int count) {
        return (count + 2L) * MOST_BYTES_PER_NUMBER;
    }

    /** Starts on the window's next bytes. */
    void begin(int bits) {
        if (bits < 0 || bits > Integer.SIZE) {
            throw new IllegalStateException("a page's runs are malformed");
        }
        width = bits;
        repeated = 0;
        left = bits == 0 ? Long.MAX_VALUE : 0;
    }

    /** Starts on bare bits, as plain booleans are: one packed run, without its header. */
    void beginBits() {
        width = 1;
        repeated = PACKED;
        bit = 0;
        left = Long.MAX_VALUE;
    }

    /** Moves past so many numbers if one run repeats this number for all of them. */
    boolean skipRepeated(int number, int count) {
        nextRunIfEnded();
        boolean all = repeated == number && left >= count;
        left -= all ? count : 0;
        return all;
    }

    void read(int[] into, int from, int to) {
        int at = from;
        while (at < to) {
            nextRunIfEnded();
            int end = at + (int) Math.min(left, to - at);
            if (repeated == PACKED) {
                unpack(into, at, end);
            } else {
                Arrays.fill(into, at, end, repeated);
            }
            left -= end - at;
            at = end;
        }
    }

    private void unpack(int[] into, int from, int to) {
        long bits = bit + (long) (to - from) * width;
        // Some writers leave out the padding of the last group of eight, so only what is taken must be there.
        require((bits + 7) >>> 3);
        unpack(in.bytes, in.at, bit, width, into, from, to);
        in.at += (int) (bits >>> 3);
        bit = (int) bits & 7;
    }

    private static void unpack(byte[] bytes, int start, int firstBit, int width, int[] into, int from, int to) {
        long mask = (1L << width) - 1;
        int bit = firstBit;
        for (int i = from; i < to; i++, bit += width) {
            into[i] = (int) ((LittleEndian.longAt(bytes, start + (bit >>> 3)) >>> (bit & 7)) & mask);
        }
    }

    private void nextRunIfEnded() {
        while (left == 0) {
            long header = header();
            if ((header & 1) == 0) {
                int size = (width + 7) / Byte.SIZE;
                require(size);
                left = header >>> 1;
                repeated = (int) (LittleEndian.longAt(in.bytes, in.at) & ((1L << width) - 1));
                in.at += size;
                if (repeated < 0) {
                    throw new IllegalStateException("a page's runs are malformed");
                }
            } else {
                left = (header >>> 1) * Byte.SIZE;
                repeated = PACKED;
                bit = 0;
            }
        }
    }

    private void require(long count) {
        if (count > in.end - in.at) {
            throw ValueDecoder.tooFew();
        }
    }

    private long header() {
        long header = 0;
        for (int shift = 0; shift < Integer.SIZE; shift += 7) {
            require(1);
            byte octet = in.bytes[in.at++];
            header |= (octet & 0x7FL) << shift;
            if (octet >= 0) {
                return header;
            }
        }
        throw new IllegalStateException("a page's runs are malformed");
    }
}
