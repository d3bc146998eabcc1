package dev.cannery.parquet.internal.read;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.SeekableByteChannel;
import java.util.Arrays;
import java.util.Objects;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageType;
import org.jspecify.annotations.Nullable;

/** Decodes a column chunk to vectors, a batch of rows at a time. It keeps its buffers from one chunk to the next. */
final class ColumnDecoder {
    /** How many repetition levels are decoded ahead, to find where a row ends. */
    private static final int LOOKAHEAD = 256;

    private final PageReader pages = new PageReader();
    private final PageValues values = new PageValues(pages.body);
    private final ByteWindow repetitionBytes = new ByteWindow();
    private final ByteWindow definitionBytes = new ByteWindow();
    private final Runs repetitions = new Runs(repetitionBytes);
    private final Runs definitions = new Runs(definitionBytes);

    private @Nullable ValueDecoder decoder;

    /** The repetition levels of the page's next entries lie from {@link #nextAhead} to {@link #endAhead}. */
    private final int[] ahead = new int[LOOKAHEAD];

    private int nextAhead;
    private int endAhead;

    /** The entries that the current page still has, and those of later pages. */
    private int leftInPage;

    private long leftInChunk;

    /** Is set if the values are wanted only to check them against it. */
    private @Nullable Domain checked;

    /** Whether no page of indices can fail that check, so that none need be decoded. */
    private boolean skipsIndices;

    private boolean skipsPage;

    /** Fetches through this channel from now on. */
    void use(SeekableByteChannel channel) {
        pages.use(channel);
    }

    /** @param onlyChecked if it is given, vectors may have zeros in place of values that are known to lie in it */
    void open(ColumnChunk chunk, int readAhead, @Nullable Domain onlyChecked) throws IOException {
        pages.open(chunk, readAhead);
        values.beginChunk();
        leftInChunk = chunk.entries();
        leftInPage = 0;
        checked = onlyChecked;
        skipsIndices = false;
    }

    /** Replaces what a vector holds by the next rows. */
    void read(int rows, ColumnVector into) throws IOException {
        into.clear();
        if (into.leaf.repetition() > 0) {
            readLists(rows, into);
            return;
        }
        into.reserve(rows);
        while (into.size < rows) {
            if (!hasEntries(into.leaf)) {
                throw tooFew();
            }
            readEntries(Math.min(rows - into.size, leftInPage), into);
        }
    }

    /** A row goes on until the next entry whose repetition level is 0, which may be in another page. */
    private void readLists(int rows, ColumnVector into) throws IOException {
        int unbegun = rows;
        while (hasEntries(into.leaf)) {
            if (nextAhead == endAhead) {
                nextAhead = 0;
                endAhead = Math.min(LOOKAHEAD, leftInPage);
                repetitions.read(ahead, 0, endAhead);
            }
            int end = nextAhead;
            for (; end < endAhead && (unbegun > 0 || ahead[end] > 0); end++) {
                unbegun -= ahead[end] == 0 ? 1 : 0;
            }
            int count = end - nextAhead;
            if (count == 0) {
                return;
            }
            into.reserve(count);
            System.arraycopy(ahead, nextAhead, into.repetitions, into.size, count);
            nextAhead = end;
            readEntries(count, into);
        }
        if (unbegun > 0) {
            throw tooFew();
        }
    }

    private static IllegalStateException tooFew() {
        return new IllegalStateException("a column has too few values");
    }

    /** Adds so many entries of the current page. */
    private void readEntries(int count, ColumnVector into) throws IOException {
        int present = into.leaf.present();
        int from = into.size;
        int to = from + count;
        int given = count;
        if (skipsPage || present == 0 || definitions.skipRepeated(present, count)) {
            if (into.hasGaps) {
                Arrays.fill(into.definitions, from, to, present);
            }
        } else {
            definitions.read(into.definitions, from, to);
            given = count(into.definitions, from, to, present);
            if (given < count && !into.hasGaps) {
                Arrays.fill(into.definitions, 0, from, present);
                into.hasGaps = true;
            }
        }
        if (skipsPage || given == 0) {
            Arrays.fill(into.values, from, to, 0);
        } else {
            Objects.requireNonNull(decoder).read(into, to - given, to);
            spread(into.values, to - given, into.definitions, from, present);
        }
        into.size = to;
        leftInPage -= count;
    }

    private static int count(int[] levels, int from, int to, int present) {
        int count = 0;
        int room = 0;
        for (int i = from; i < to; i++) {
            count += (present - 1 - levels[i]) >>> 31;
            room |= present - levels[i];
        }
        if (room < 0) {
            throw new IllegalStateException("a page's levels are too high");
        }
        return count;
    }

    /** Moves values forward from {@code first} on, each to its entry. Nulls are not predictable, so it has no branch. */
    private static void spread(long[] values, int first, int[] levels, int from, int present) {
        int next = first;
        for (int i = from; i < next; i++) {
            int mask = (present - 1 - levels[i]) >> 31;
            values[i] = values[Math.min(next, values.length - 1)] & mask;
            next -= mask;
        }
    }

    /** Turns pages until one has an entry, or the chunk ends. */
    private boolean hasEntries(FieldShape.Leaf leaf) {
        try {
            while (leftInPage == 0 && leftInChunk > 0) {
                turnPage(leaf);
            }
        } catch (IOException e) {
            throw new IllegalStateException("a page is unreadable", e);
        }
        return leftInPage > 0;
    }

    private void turnPage(FieldShape.Leaf leaf) throws IOException {
        PageHeader header = pages.next();
        int size = header.size();
        if (header.type() == PageType.DICTIONARY_PAGE) {
            pages.unpack(size, true);
            ColumnVector dictionary = values.readDictionary(leaf, header.entries());
            skipsIndices = checked != null && checked.admitsGaps() && checked.admits(dictionary);
        } else if (header.type() == PageType.DATA_PAGE && beginPage(header.entries(), header.encoding())) {
            pages.unpack(size, true);
            loadLevels(leaf.repetition(), header.repetitionEncoding(), repetitionBytes);
            loadLevels(leaf.present(), header.definitionEncoding(), definitionBytes);
            beginValues(leaf, header.encoding());
        } else if (header.type() == PageType.DATA_PAGE_V2 && beginPage(header.entries(), header.encoding())) {
            pages.stored(header.repetitionBytes(), repetitionBytes);
            pages.stored(header.definitionBytes(), definitionBytes);
            pages.unpack(size - repetitionBytes.end - definitionBytes.end, header.isCompressed());
            beginValues(leaf, header.encoding());
        }
    }

    /** Counts a page's entries, and says whether they must be decoded. */
    private boolean beginPage(int entries, Encoding encoding) {
        leftInPage = Math.max(0, entries);
        leftInChunk -= leftInPage;
        skipsPage = skipsIndices && PageValues.usesDictionary(encoding);
        return leftInPage > 0 && !skipsPage;
    }

    /** In a page of the first version, each kind of level that the column has starts with its length. */
    private void loadLevels(int highest, Encoding encoding, ByteWindow into) throws IOException {
        if (highest == 0) {
            return;
        } else if (encoding != Encoding.RLE) {
            throw new UncheckedIOException(
                    new IOException("its levels have the obsolete or corrupt encoding " + encoding));
        }
        int length = pages.body.nextInt();
        if (length < 0 || length > pages.body.remaining()) {
            throw new IllegalStateException("a page's levels lie outside it");
        }
        into.load(pages.body, length);
    }

    private void beginValues(FieldShape.Leaf leaf, Encoding encoding) throws IOException {
        repetitions.begin(Integer.SIZE - Integer.numberOfLeadingZeros(leaf.repetition()));
        definitions.begin(Integer.SIZE - Integer.numberOfLeadingZeros(leaf.present()));
        nextAhead = 0;
        endAhead = 0;
        decoder = values.begin(leaf, encoding, leftInPage);
    }

    /** Called after the row group's last row. */
    void finish() throws IOException {
        if (leftInPage != 0 || leftInChunk != 0) {
            throw new IllegalStateException("a column has more values than there are rows");
        }
        pages.finish();
    }

    void close() throws IOException {
        pages.close();
    }
}
