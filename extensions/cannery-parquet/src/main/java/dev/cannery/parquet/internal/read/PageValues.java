package dev.cannery.parquet.internal.read;

import dev.cannery.parquet.internal.LittleEndian;
import java.io.IOException;
import org.apache.parquet.format.Encoding;
import org.jspecify.annotations.Nullable;

/** Keeps a column chunk's dictionary, and chooses the decoder of each of its pages. */
final class PageValues {
    private final ByteWindow page;
    private final IndexDecoder indices;
    private @Nullable LibraryDecoder rare;

    /** Each chunk gets a new one, since other threads may still be reading rows that borrow from the last. */
    private @Nullable ColumnVector dictionary;

    PageValues(ByteWindow page) {
        this.page = page;
        indices = new IndexDecoder(page);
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
        PlainDecoder.of(leaf, page).read(entries, 0, count);
        dictionary = entries;
        return entries;
    }

    /** Starts on the rest of the current page, which has at most so many values. */
    ValueDecoder begin(FieldShape.Leaf leaf, Encoding encoding, int entries) throws IOException {
        boolean bits = leaf.width() == FieldShape.Leaf.BIT;
        if (usesDictionary(encoding)) {
            indices.runs.begin(page.remaining() > 0 ? page.read() : 1);
            // A page of nulls needs none.
            return indices.over(dictionary == null ? new ColumnVector(leaf) : dictionary);
        } else if (encoding == Encoding.PLAIN && !bits) {
            return PlainDecoder.of(leaf, page);
        } else if (encoding == Encoding.PLAIN) {
            indices.runs.beginBits();
            return indices.over(null);
        } else if (encoding == Encoding.RLE && bits) {
            page.skipNBytes(Math.min(Integer.BYTES, page.remaining()));
            indices.runs.begin(1);
            return indices.over(null);
        }
        rare = rare == null ? new LibraryDecoder(leaf, page) : rare;
        rare.begin(encoding, entries);
        return rare;
    }
}
