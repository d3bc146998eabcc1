package dev.cannery.parquet.internal.read;

import dev.cannery.parquet.internal.LittleEndian;
import java.io.IOException;
import java.util.Objects;
import org.apache.parquet.format.Encoding;
import org.jspecify.annotations.Nullable;

/** Decodes the values of a column chunk's pages, whatever their encoding. */
final class PageValues {
    private enum Decoding {
        PLAIN,
        INDICES,
        BOOLEANS,
        RARE
    }

    private final ByteWindow page;
    private final Runs runs;
    private Decoding decoding = Decoding.PLAIN;
    private int[] numbers = {};
    private @Nullable RareEncodings rare;

    /** Each chunk gets a new one, since other threads may still be reading rows that borrow from the last. */
    private @Nullable ColumnVector dictionary;

    PageValues(ByteWindow page) {
        this.page = page;
        runs = new Runs(page);
    }

    static boolean usesDictionary(Encoding encoding) {
        return encoding == Encoding.RLE_DICTIONARY || encoding == Encoding.PLAIN_DICTIONARY;
    }

    void beginChunk() {
        dictionary = null;
        rare = null;
    }

    /** Takes the current page as the chunk's dictionary. */
    ColumnVector readDictionary(FieldShape.Leaf leaf, int count) throws IOException {
        if (count < 0 || count > page.remaining()) {
            throw new IllegalStateException("a dictionary is too small for its values");
        }
        ColumnVector entries = new ColumnVector(leaf);
        entries.values = new long[count];
        entries.size = count;
        entries.bytes.reserve(leaf.hasSlices() ? (int) page.remaining() + LittleEndian.PADDING : 0);
        PlainValues.read(page, entries, 0, count);
        dictionary = entries;
        return entries;
    }

    /** Starts on the rest of the current page, which has at most so many values. */
    void begin(FieldShape.Leaf leaf, Encoding encoding, int entries) throws IOException {
        boolean bits = leaf.width() == FieldShape.Leaf.BIT;
        if (usesDictionary(encoding)) {
            decoding = Decoding.INDICES;
            runs.begin(page.remaining() > 0 ? page.read() : 1);
        } else if (encoding == Encoding.PLAIN) {
            decoding = bits ? Decoding.BOOLEANS : Decoding.PLAIN;
            runs.beginBits();
        } else if (encoding == Encoding.RLE && bits) {
            decoding = Decoding.BOOLEANS;
            page.skipNBytes(Math.min(Integer.BYTES, page.remaining()));
            runs.begin(1);
        } else {
            decoding = Decoding.RARE;
            rare = rare == null ? new RareEncodings(leaf) : rare;
            rare.begin(encoding, page, entries);
        }
    }

    /** Fills a range of a vector with the next values. */
    void read(ColumnVector into, int from, int to) throws IOException {
        switch (decoding) {
            case PLAIN -> PlainValues.read(page, into, from, to);
            case INDICES -> {
                ColumnVector entries = dictionary;
                if (entries == null) {
                    throw new IllegalStateException("its dictionary is missing");
                }
                into.borrowFrom(entries);
                long mark = into.leaf.hasSlices() ? ColumnVector.IN_DICTIONARY : 0;
                gather(numbers(to - from), entries.values, mark, into.values, from, to);
            }
            case BOOLEANS -> gather(numbers(to - from), new long[] {0, 1}, 0, into.values, from, to);
            case RARE -> Objects.requireNonNull(rare).read(into, from, to);
        }
    }

    private int[] numbers(int count) throws IOException {
        if (numbers.length < count) {
            numbers = new int[count + count / 8];
        }
        runs.read(numbers, 0, count);
        return numbers;
    }

    private static void gather(int[] indices, long[] entries, long mark, long[] into, int from, int to) {
        for (int i = from; i < to; i++) {
            into[i] = entries[indices[i - from]] | mark;
        }
    }
}
