package dev.cannery.internal.operator;

import dev.cannery.internal.store.spill.Entry;

/** A reusable view of an {@link OperatorInput}'s entry as {@link KeyedRows}. */
final class KeyedEntry implements KeyedRows {
    private final int rankBytes;
    private final int placeBytes;
    private Entry entry = new Entry();

    /** @param sorted whether the entries are a {@link GroupOperator}'s, whose keys end in a rank and values in a place */
    KeyedEntry(boolean sorted) {
        this.rankBytes = sorted ? 1 : 0;
        this.placeBytes = sorted ? Long.BYTES : 0;
    }

    KeyedEntry of(Entry next) {
        entry = next;
        return this;
    }

    @Override
    public byte[] bytes() {
        return entry.array();
    }

    @Override
    public int input() {
        return OperatorInput.input(entry);
    }

    @Override
    public int keyFrom() {
        return entry.keyFrom();
    }

    @Override
    public int keyTo() {
        return entry.keyTo() - rankBytes;
    }

    @Override
    public int rowsFrom() {
        return OperatorInput.row(entry);
    }

    @Override
    public int rowsTo() {
        return placeTo() - placeBytes;
    }

    @Override
    public int placeFrom() {
        return rowsTo();
    }

    @Override
    public int placeTo() {
        return entry.start() + entry.length();
    }
}
