package dev.cannery.internal.store.pack;

import dev.cannery.api.data.Buffer;
import dev.cannery.api.data.Cell;
import dev.cannery.api.data.Row;
import dev.cannery.api.data.SliceCell;

/**
 * The form in which an operator holds the rows of one input. The build writes a subclass for their types and their key.
 *
 * <p>A bit for each column says whether it has a value. Then come the values of fixed size, each in as many bytes as its type
 * needs, and then the others that are not null. Unlike the stored form, this never outlives the run, and may change freely.
 * A value is read as the end of a word, so the row must lie in an {@code Entry}, whose head makes up the word.
 */
public abstract class Layout implements RowKey, RowValues {
    private final Varints lengths = new Varints();

    /** Binds a layout to cells. */
    public interface Factory {
        Layout of(Row row);
    }

    protected static int bit(Cell cell, int index) {
        return cell.isNull() ? 0 : 1 << index;
    }

    protected static void packSlice(SliceCell cell, Buffer out) {
        if (!cell.isNull()) {
            Varints.writeBytes(out, cell.array(), cell.offset(), cell.length());
        }
    }

    /** Lends a cell the bytes that are packed here, and gives the position after them. */
    protected final int unpackSlice(byte[] bytes, int at, SliceCell into) {
        int length = bytes[at];
        int from = at + 1;
        if (length < 0) {
            lengths.moveTo(bytes, at);
            length = (int) lengths.read();
            from = lengths.position;
        }
        into.view(bytes, from, length);
        return from + length;
    }
}
