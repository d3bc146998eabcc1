package dev.cannery.parquet.internal.read;

import dev.cannery.api.data.BadRowException;
import dev.cannery.api.data.Buffer;
import dev.cannery.api.data.Cell;
import dev.cannery.parquet.internal.LittleEndian;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Objects;
import org.apache.parquet.bytes.BytesUtils;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.jspecify.annotations.Nullable;

/** A place in one column of a row group: an entry's levels and, if it is not null, its value. */
final class ColumnCursor {
    /** Its place among a row group's columns. */
    final int column;

    private final int present;
    private final int deepest;
    private final PageValues values;
    private final Runs repetitions = new Runs();
    private final Runs definitions = new Runs();

    /** Pages take turns here, since the row may still borrow from one when the next is read. */
    private final Buffer[] buffers = {new Buffer(0), new Buffer(0)};

    private @Nullable PageReader pages;
    private int turn;
    private int repetition;
    private int definition;

    /** The entries after the current one in its page, and those of later pages. */
    private int leftInPage;

    private long leftInChunk;
    private boolean ended;

    ColumnCursor(FieldShape.Leaf leaf) {
        column = leaf.column();
        present = leaf.present();
        deepest = leaf.descriptor().getMaxRepetitionLevel();
        values = new PageValues(leaf);
    }

    void open(PageReader chunk) {
        pages = chunk;
        leftInChunk = chunk.entries();
        leftInPage = 0;
        turn = 0;
        ended = false;
        values.beginDictionary(0);
        advance();
    }

    int definition() {
        return definition;
    }

    /** At the end of the column it is 0, as at the start of a row. */
    int repetition() {
        return repetition;
    }

    /** Fills a cell and moves on, also if the cell refuses the value. */
    void read(Cell into) {
        try {
            if (definition == present) {
                values.read(into);
            } else {
                into.setNull();
            }
        } catch (BadRowException e) {
            advance();
            throw e;
        }
        advance();
    }

    /** Moves past an entry that has no value. */
    void skip() {
        if (definition == present) {
            throw new IllegalStateException("its columns disagree");
        }
        advance();
    }

    private void advance() {
        if (leftInPage == 0 && !turnPage()) {
            return;
        }
        leftInPage--;
        definition = definitions.next();
        if (deepest > 0) {
            repetition = repetitions.next();
        }
    }

    private boolean turnPage() {
        if (ended) {
            throw new IllegalStateException("a column has too few values");
        } else if (leftInChunk <= 0) {
            ended = true;
            repetition = 0;
            definition = -1;
            return false;
        }
        // The elements of one list may borrow from any number of pages.
        Buffer page = deepest > 0 ? new Buffer(0) : buffers[turn++ & 1];
        try {
            while (leftInPage <= 0) {
                readPage(Objects.requireNonNull(pages), page);
            }
        } catch (IOException e) {
            throw new IllegalStateException("a page is unreadable", e);
        }
        leftInChunk -= leftInPage;
        return true;
    }

    private void readPage(PageReader chunk, Buffer page) throws IOException {
        PageHeader header = chunk.header();
        chunk.body(header, header.getType() == PageType.DICTIONARY_PAGE ? values.dictionary : page);
        if (header.getType() == PageType.DICTIONARY_PAGE) {
            values.beginDictionary(header.getDictionary_page_header().getNum_values());
        } else if (header.getType() == PageType.DATA_PAGE
                && header.getData_page_header().getNum_values() > 0) {
            DataPageHeader first = header.getData_page_header();
            int middle = skipLevels(page, 0, deepest, first.getRepetition_level_encoding());
            int end = skipLevels(page, middle, present, first.getDefinition_level_encoding());
            begin(page, first.getNum_values(), first.getEncoding(), Integer.BYTES, middle, end);
        } else if (header.getType() == PageType.DATA_PAGE_V2) {
            DataPageHeaderV2 second = header.getData_page_header_v2();
            int middle = second.getRepetition_levels_byte_length();
            int end = middle + second.getDefinition_levels_byte_length();
            begin(page, second.getNum_values(), second.getEncoding(), 0, middle, end);
        }
    }

    /** In a page of the first version, each kind of level that the column has starts with its length. */
    private static int skipLevels(Buffer page, int from, int highest, Encoding encoding) {
        if (highest > 0 && encoding != Encoding.RLE) {
            throw new UncheckedIOException(
                    new IOException("its levels have the obsolete or corrupt encoding " + encoding));
        }
        return highest == 0 ? from : from + Integer.BYTES + LittleEndian.intAt(page.array(), from);
    }

    /** Repetition levels end at {@code middle}, and definition levels at {@code end}; each follows a prefix. */
    private void begin(Buffer page, int entries, Encoding encoding, int prefix, int middle, int end)
            throws IOException {
        if (middle < 0 || end < middle || end > page.length()) {
            throw new IllegalStateException("a page's levels lie outside it");
        }
        leftInPage = entries;
        int from = Math.min(middle + prefix, end);
        int width = BytesUtils.getWidthFromMaxInt(present);
        values.begin(org.apache.parquet.column.Encoding.valueOf(encoding.name()), page, end, () -> {
            definitions.begin(page.array(), from, end, width);
            return countValues(entries);
        });
        repetitions.begin(page.array(), Math.min(prefix, middle), middle, BytesUtils.getWidthFromMaxInt(deepest));
        definitions.begin(page.array(), from, end, width);
    }

    private int countValues(int entries) {
        int count = 0;
        for (int i = 0; i < entries; i++) {
            count += definitions.next() == present ? 1 : 0;
        }
        return count;
    }

    void requireEnd() {
        if (!ended || leftInChunk != 0) {
            throw new IllegalStateException("a column has more values than there are rows");
        }
    }
}
