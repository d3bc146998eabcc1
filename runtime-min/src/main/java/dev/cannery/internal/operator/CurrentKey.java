package dev.cannery.internal.operator;

import dev.cannery.api.data.Buffer;
import dev.cannery.internal.store.pack.RowKey;
import dev.cannery.internal.store.spill.Entry;

/** The key of the row that is now in some cells, as an entry with no value, to search a table for. For one thread. */
final class CurrentKey {
    private final RowKey key;
    private final Buffer packed = new Buffer(64);
    private final Entry entry = new Entry();

    CurrentKey(RowKey key) {
        this.key = key;
    }

    /** It holds until the next call. */
    Entry get() {
        packed.setLength(0);
        int mark = Entry.beginPart(packed);
        key.pack(packed);
        Entry.endPart(packed, mark);
        packed.append(0);
        entry.moveTo(packed.array(), 0);
        return entry;
    }
}
