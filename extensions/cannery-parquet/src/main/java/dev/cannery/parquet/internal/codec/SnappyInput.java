package dev.cannery.parquet.internal.codec;

import dev.cannery.parquet.internal.LittleEndian;
import java.io.IOException;
import java.io.InputStream;
import java.util.function.Supplier;

/**
 * Decompresses raw Snappy a piece at a time, so that a page of any size needs little memory and is still in the cache
 * when it is decoded.
 *
 * <p>Snappy is a series of elements: literal bytes, or a copy of earlier output. Input and output share one array here,
 * which makes both kinds a move within that array, with no branch between them for the processor to mispredict.
 */
public final class SnappyInput extends InputStream {
    private static final int LITERAL = 0;
    private static final int NEAR_COPY = 1;
    private static final int FAR_COPY = 3;

    /** The longest literal whose length is in its tag. */
    private static final int SHORT_LITERAL = 60;

    /** More than an element with a short literal takes, more than a copy gives, and more than a move overshoots. */
    private static final int MARGIN = 80;

    /** How far back the usual compressors look. */
    private static final int USUAL_HISTORY = 64 << 10;

    private static final int INPUT_BYTES = 32 << 10;
    private static final int OUTPUT_BYTES = 128 << 10;

    /**
     * What each tag says, in these fields from the lowest bit: the element's length (8 bits); the bytes that it takes (8); the
     * least distance at which it can be moved by words (8); the part of the distance that is in the tag (16); the mask of the
     * part that follows it (16); and, in the sign, whether it is a literal.
     */
    private static final long[] TAGS = new long[256];

    static {
        for (int tag = 0; tag < TAGS.length; tag++) {
            int kind = tag & 3;
            int length = kind == NEAR_COPY ? 4 + ((tag >>> 2) & 7) : (tag >>> 2) + 1;
            int size = 1 + (kind == LITERAL ? length : kind);
            boolean usual = kind == LITERAL ? length <= SHORT_LITERAL : kind != FAR_COPY;
            int least = !usual ? 1 : kind == LITERAL ? 0 : Math.min(length, Long.BYTES);
            long inTag = kind == NEAR_COPY ? tag >>> 5 << 8 : 0;
            long mask = usual ? (1 << (kind * Byte.SIZE)) - 1 : 0;
            TAGS[tag] = length
                    | (size << 8)
                    | (least << 16)
                    | (inTag << 24)
                    | (mask << 40)
                    | (kind == LITERAL ? Long.MIN_VALUE : 0);
        }
    }

    private final Supplier<InputStream> packed;
    private InputStream source = InputStream.nullInputStream();
    private int size;
    private int history;

    /** The input, and from {@link #outStart} the output. */
    private byte[] bytes = {};

    private int in;
    private int inEnd;
    private int outStart;
    private int out;

    /** The output from here to {@link #out} has not been read yet. */
    private int taken;

    /** How much output has left the array. */
    private int forgotten;

    private long literalLeft;

    /** @param packed opens the current page's compressed bytes at their start */
    public SnappyInput(Supplier<InputStream> packed) {
        this.packed = packed;
    }

    /** Starts on the next page, which must unpack to this many bytes. */
    public void open(int unpackedSize) throws IOException {
        size = unpackedSize;
        start(Math.min(size, USUAL_HISTORY));
    }

    private void start(int historyBytes) throws IOException {
        source = packed.get();
        history = historyBytes;
        outStart = Math.min(size, INPUT_BYTES) + 2 * MARGIN;
        int capacity = Math.toIntExact(outStart + Math.min(size, (long) history + OUTPUT_BYTES) + 2 * MARGIN);
        if (bytes.length < capacity) {
            bytes = new byte[capacity];
        }
        in = 0;
        inEnd = 0;
        out = outStart;
        taken = outStart;
        forgotten = 0;
        literalLeft = 0;
        refill();
        long stated = 0;
        int octet = 0x80;
        for (int shift = 0; octet >= 0x80 && shift < Integer.SIZE; shift += 7) {
            octet = (int) next(1);
            stated |= (octet & 0x7FL) << shift;
        }
        if (stated != size) {
            throw wrongSize();
        }
    }

    @Override
    public int read() throws IOException {
        return taken < out || unpack(1) ? bytes[taken++] & 0xFF : -1;
    }

    @Override
    public int read(byte[] into, int from, int count) throws IOException {
        if (count > 0 && taken == out && !unpack(count)) {
            return -1;
        }
        int given = Math.min(count, out - taken);
        System.arraycopy(bytes, taken, into, from, given);
        taken += given;
        return given;
    }

    private int position() {
        return forgotten + out - outStart;
    }

    /** Makes some output, up to about as much as is wanted; or gives false at the end. */
    private boolean unpack(int wanted) throws IOException {
        if (position() == size) {
            if (literalLeft > 0 || in < inEnd || source.read() >= 0) {
                throw wrongSize();
            }
            return false;
        }
        int capacity = bytes.length - MARGIN;
        if (out >= capacity) {
            System.arraycopy(bytes, out - history, bytes, outStart, history);
            forgotten += out - history - outStart;
            out = outStart + history;
            taken = out;
        }
        int goal = out + Math.min(Math.min(wanted, size - position()), capacity - out);
        while (out < goal) {
            if (literalLeft == 0 && usualElements(goal)) {
                break;
            } else if (inEnd - in <= MARGIN) {
                refill();
            }
            if (literalLeft > 0) {
                literal(goal - out);
            } else if (!anyElement()) {
                return startOver();
            }
        }
        if (position() > size) {
            throw wrongSize();
        }
        return true;
    }

    /** Keeps all of the page from now on, for a compressor that looks further back than is usual. */
    private boolean startOver() throws IOException {
        int given = position() - (out - taken);
        start(size);
        unpack(size);
        taken += given;
        return true;
    }

    /** Decodes until the output reaches a goal, or gives false at an element that it leaves to {@link #anyElement}. */
    private boolean usualElements(int goal) {
        byte[] array = bytes;
        int first = outStart;
        int last = inEnd - MARGIN;
        int at = in;
        int to = out;
        while (to < goal && at < last) {
            int word = LittleEndian.intAt(array, at);
            long entry = TAGS[word & 0xFF];
            int length = (int) entry & 0xFF;
            int distance = (char) ((entry >>> 24) | ((word >>> 8) & (entry >>> 40)));
            int from = to - distance;
            if (((distance - (((int) entry >>> 16) & 0xFF)) | (from - first)) < 0) {
                break;
            }
            from ^= (from ^ (at + 1)) & (int) (entry >> 63);
            LittleEndian.setLong(array, to, LittleEndian.longAt(array, from));
            LittleEndian.setLong(array, to + 8, LittleEndian.longAt(array, from + 8));
            // This has no inner loop, which would slow the one around it.
            if (length > 16) {
                LittleEndian.setLong(array, to + 16, LittleEndian.longAt(array, from + 16));
                LittleEndian.setLong(array, to + 24, LittleEndian.longAt(array, from + 24));
                if (length > 32) {
                    LittleEndian.setLong(array, to + 32, LittleEndian.longAt(array, from + 32));
                    LittleEndian.setLong(array, to + 40, LittleEndian.longAt(array, from + 40));
                    LittleEndian.setLong(array, to + 48, LittleEndian.longAt(array, from + 48));
                    LittleEndian.setLong(array, to + 56, LittleEndian.longAt(array, from + 56));
                }
            }
            to += length;
            at += ((int) entry >>> 8) & 0xFF;
        }
        in = at;
        out = to;
        return to >= goal;
    }

    /** Decodes a copy or begins a literal; or gives false if it needs output that has been forgotten. */
    private boolean anyElement() {
        int tag = (int) next(1);
        int kind = tag & 3;
        int length = (int) TAGS[tag] & 0xFF;
        if (kind == LITERAL) {
            literalLeft = length > SHORT_LITERAL ? next(length - SHORT_LITERAL) + 1 : length;
            return true;
        }
        long distance = (char) (TAGS[tag] >>> 24) | next(kind == FAR_COPY ? Integer.BYTES : kind);
        if (distance == 0 || distance > position()) {
            throw new IllegalStateException("a page copies from outside itself");
        } else if (distance > out - outStart) {
            return false;
        }
        for (int end = out + length; out < end; out++) {
            bytes[out] = bytes[out - (int) distance];
        }
        return true;
    }

    private void literal(int most) {
        require(1);
        int count = (int) Math.min(literalLeft, Math.min(most, inEnd - in));
        System.arraycopy(bytes, in, bytes, out, count);
        in += count;
        out += count;
        literalLeft -= count;
    }

    /** Takes a number of up to four bytes. */
    private long next(int count) {
        require(count);
        in += count;
        return LittleEndian.longAt(bytes, in - count) & ((1L << (count * Byte.SIZE)) - 1);
    }

    private void require(int count) {
        if (inEnd - in < count) {
            throw wrongSize();
        }
    }

    private void refill() throws IOException {
        int left = inEnd - in;
        System.arraycopy(bytes, in, bytes, 0, left);
        in = 0;
        inEnd = left + source.readNBytes(bytes, left, outStart - MARGIN / 2 - left);
    }

    private static IllegalStateException wrongSize() {
        return new IllegalStateException("a page does not unpack to its stated size");
    }
}
