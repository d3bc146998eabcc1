package dev.cannery.internal.operator;

import dev.cannery.api.data.Buffer;
import dev.cannery.internal.store.spill.Entry;
import java.util.Arrays;

/**
 * Runs one copy of a keyed transform, for the plain jar and for every engine. It sees to it that the copy's store holds
 * the state of each row's key, and it ends keys as {@link Transform#endOfKey()} promises.
 *
 * <p>If the store has no {@link KeyStorage}, each key's rows must come together, and a key ends where the next begins. If
 * it has one, keys may come in any order, and are swapped in and out.
 */
public final class KeyedDriver {
    private final TransformInstance copy;
    private final KeyedStore store;
    private final Buffer key = new Buffer(64);

    /** For each input, the key's first good row, or nothing. */
    private final Buffer[] firstRows;

    /** The place of the earliest of those rows. */
    private final Buffer firstPlace = new Buffer(16);

    private boolean inKey;
    private boolean anyGoodRow;
    private boolean endingKey;

    public KeyedDriver(TransformInstance copy) {
        this.copy = copy;
        this.store = copy.store();
        this.firstRows = new Buffer[copy.inputs().size()];
        Arrays.setAll(firstRows, input -> new Buffer(64));
    }

    /** Gives the rows to the transform, and says whether any was a good one. */
    public boolean accept(KeyedRows rows) throws Exception {
        enter(rows);
        int input = rows.input();
        boolean good = false;
        for (int from = rows.rowsFrom(), to; from < rows.rowsTo(); from = to) {
            to = copy.load(input, rows.bytes(), from);
            copy.addToGroup(input);
            if (copy.process(input)) {
                good = true;
                keepIfFirst(rows, from, to);
            }
        }
        return good;
    }

    /** Swaps a key in for the sake of {@link #endKey()}, by one of the first good rows that it once had. */
    void recall(KeyedRows firstRow) throws Exception {
        enter(firstRow);
        keepIfFirst(firstRow, firstRow.rowsFrom(), firstRow.rowsTo());
    }

    private void enter(KeyedRows rows) throws Exception {
        if (!inKey || !Arrays.equals(key.array(), 0, key.length(), rows.bytes(), rows.keyFrom(), rows.keyTo())) {
            leaveKey();
            key.setLength(0);
            key.append(rows.bytes(), rows.keyFrom(), rows.keyTo() - rows.keyFrom());
            inKey = true;
            store.swapIn(key);
            copy.group.next();
        }
        store.place.setLength(0);
        rows.appendPlace(store.place);
    }

    private void keepIfFirst(KeyedRows rows, int from, int to) {
        Buffer first = firstRows[rows.input()];
        if (first.length() == 0) {
            first.append(rows.bytes(), from, to - from);
        }
        if (!anyGoodRow) {
            anyGoodRow = true;
            firstPlace.setLength(0);
            rows.appendPlace(firstPlace);
        }
    }

    /** Is done with the current key, if there is one: saves its state if it may come again, and otherwise ends it. */
    public void leaveKey() throws Exception {
        if (!inKey) {
            return;
        }
        if (anyGoodRow && !store.swaps()) {
            endKey();
        }
        store.swapOut();
        for (Buffer first : firstRows) {
            first.setLength(0);
        }
        anyGoodRow = false;
        inKey = false;
    }

    /** Tells the transform that the current key has no more rows. */
    void endKey() throws Exception {
        for (int input = 0; input < firstRows.length; input++) {
            if (firstRows[input].length() > 0) {
                copy.load(input, firstRows[input].array(), 0);
            } else {
                copy.clear(input);
            }
        }
        store.replayed = null;
        endingKey = true;
        copy.endOfKey();
        endingKey = false;
    }

    /** Whether what the transform emits now comes of a key's end, and so follows all that came of rows. */
    public boolean isEndingKey() {
        return endingKey;
    }

    /**
     * Appends the place of what the transform emits now. That is the place of the row in hand; or at a key's end, of the
     * held row that it is replaying, or else of the key's first row.
     */
    public void appendPlace(Buffer out) {
        Entry replayed = store.replayed;
        if (endingKey && replayed != null) {
            out.append(replayed.array(), replayed.keyFrom(), replayed.keyLength());
        } else {
            Buffer place = endingKey ? firstPlace : store.place;
            out.append(place.array(), 0, place.length());
        }
    }
}
