package dev.cannery.internal.operator;

import dev.cannery.internal.store.spill.Entry;

/** A reusable view of an {@link OperatorInput}'s entry as {@link KeyedRows}. */
final class KeyedEntry implements KeyedRows {
    private final int rankBytes;
    private final int placeBytes;
    private Entry entry = new Entry();

    /** For entries as they arrive. */
    KeyedEntry() {
        this.rankBytes = 0;
        this.placeBytes = 0;
    }

    /** For sorted entries, whose values end in their position, and whose keys in so many bytes that only served the sort. */
    KeyedEntry(int rankBytes) {
        this.rankBytes = rankBytes;
        this.placeBytes = Long.BYTES;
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
