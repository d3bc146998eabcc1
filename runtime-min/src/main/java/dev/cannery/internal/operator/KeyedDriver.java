package dev.cannery.internal.operator;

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
    private final ByteRange key = new ByteRange();

    /** For each input, the key's first good row, or nothing. */
    private final ByteRange[] firstRows;

    /** The place of the earliest of those rows. */
    private final ByteRange firstPlace = new ByteRange();

    private boolean inKey;
    private boolean anyGoodRow;
    private boolean endingKey;

    public KeyedDriver(TransformInstance copy) {
        this.copy = copy;
        this.store = copy.store();
        this.firstRows = new ByteRange[copy.inputs().size()];
        Arrays.setAll(firstRows, input -> new ByteRange());
    }

    /** Gives the rows to the transform, and says whether any was a good one. */
    public boolean accept(KeyedRows rows) throws Exception {
        enter(rows);
        int input = rows.input();
        boolean good = false;
        int from = rows.rowsFrom();
        do {
            int to = copy.load(input, rows.bytes(), from);
            copy.addToGroup(input);
            if (copy.process(input)) {
                good = true;
                keepIfFirst(rows, from, to);
            }
            from = to;
        } while (from < rows.rowsTo());
        return good;
    }

    /** Restores a key's state and one of its saved first rows, before {@link #endKey()}. */
    void recall(KeyedRows firstRow) throws Exception {
        enter(firstRow);
        keepIfFirst(firstRow, firstRow.rowsFrom(), firstRow.rowsTo());
    }

    private void enter(KeyedRows rows) throws Exception {
        if (!inKey || !Arrays.equals(key.array, key.from, key.to, rows.bytes(), rows.keyFrom(), rows.keyTo())) {
            leaveKey();
            key.set(rows.bytes(), rows.keyFrom(), rows.keyTo());
            inKey = true;
            store.swapIn(key);
            copy.group.next();
        }
        store.place.set(rows.bytes(), rows.placeFrom(), rows.placeTo());
    }

    private void keepIfFirst(KeyedRows rows, int from, int to) {
        ByteRange first = firstRows[rows.input()];
        if (first.length() == 0) {
            first.set(rows.bytes(), from, to);
        }
        if (!anyGoodRow) {
            anyGoodRow = true;
            firstPlace.set(rows.bytes(), rows.placeFrom(), rows.placeTo());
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
        for (ByteRange first : firstRows) {
            first.clear();
        }
        anyGoodRow = false;
        inKey = false;
    }

    /** Tells the transform that the current key has no more rows. */
    void endKey() throws Exception {
        for (int input = 0; input < firstRows.length; input++) {
            if (firstRows[input].length() > 0) {
                copy.load(input, firstRows[input].array, firstRows[input].from);
            } else {
                copy.clear(input);
            }
        }
        store.replayed.clear();
        endingKey = true;
        copy.endOfKey();
        endingKey = false;
    }

    /** Whether what the transform emits now comes of a key's end, and so follows all that came of rows. */
    public boolean isEndingKey() {
        return endingKey;
    }

    /**
     * The place of what the transform emits now. That is the place of the row in hand; or at a key's end, of the held row
     * that it is replaying, or else of the key's first row.
     */
    public ByteRange place() {
        return !endingKey ? store.place : store.replayed.length() > 0 ? store.replayed : firstPlace;
    }
}
