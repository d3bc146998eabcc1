package dev.cannery.internal.operator;

import dev.cannery.internal.store.hash.Arena;
import dev.cannery.internal.store.hash.HashTable;
import dev.cannery.internal.store.hash.Lookahead;
import dev.cannery.internal.store.spill.Entries;
import dev.cannery.internal.store.spill.Entry;
import dev.cannery.internal.store.spill.Tape;
import dev.cannery.internal.value.Words;
import org.jspecify.annotations.Nullable;

/**
 * An index in memory. The records of one key form a ring in input order, of which the table knows the last. A record's header
 * has the address of the next, and whether a finder has given it.
 */
final class HashIndex implements Index {
    static final int HEADER_SIZE = Integer.BYTES + 1;

    private static final int FOUND = Integer.BYTES;
    private static final int USUAL_ENTRY = 48;
    private static final int STEPS_AHEAD = 3;

    private final HashTable table;
    private final TransformInstance copy;
    private final boolean unique;
    private final boolean notesFound;

    /** An index in an empty table whose headers have this class's size, for the join of a copy. */
    HashIndex(HashTable table, TransformInstance copy) {
        this.table = table;
        this.copy = copy;
        this.unique = ((Join) copy.transform()).isUnique();
        this.notesFound = copy.outputs().size() > 1;
    }

    /** Indexes a tape's entries, or gives null if they do not fit the budget. */
    static @Nullable HashIndex of(OperatorEnvironment environment, TransformInstance copy, Tape rows) {
        HashTable table = new HashTable(environment.newAccount(), HEADER_SIZE);
        HashIndex index = new HashIndex(table, copy);
        Entries entries = rows.read();
        for (Entry entry = entries.next(); entry != null; entry = entries.next()) {
            if (!table.makeRoom(false)) {
                table.release();
                return null;
            }
            index.add(entry, HashTable.hash(entry));
        }
        return index;
    }

    /** Adds an entry, or stops the run if its key may not repeat. One whose key is empty is kept, but never found. */
    void add(Entry entry, int hash) {
        if (entry.keyLength() == 0) {
            if (notesFound) {
                table.add(entry);
            }
            return;
        }
        int slot = table.slotOf(entry, hash);
        int last = table.recordIn(slot);
        if (last != Arena.NONE && unique) {
            Entry earlier = new Entry();
            table.read(last, earlier);
            throw Join.repeated(copy, earlier, entry);
        }
        int record = table.add(entry);
        link(record, last == Arena.NONE ? record : next(last));
        link(last == Arena.NONE ? record : last, record);
        table.put(slot, hash, record);
    }

    private int next(int record) {
        return (int) Words.at(table.page(record), Arena.offset(record));
    }

    private void link(int record, int next) {
        byte[] page = table.page(record);
        int at = Arena.offset(record);
        Words.set(page, at, (Words.at(page, at) & (-1L << Integer.SIZE)) | Integer.toUnsignedLong(next));
    }

    /** A way for one thread to look ahead for main rows. */
    Lookahead lookahead() {
        return new Lookahead(table, USUAL_ENTRY);
    }

    /** Looks ahead for a block of main rows, as far as the first few matches of each, and gives their number. */
    int look(Lookahead ahead, byte[] entries, int from, int to) {
        int count = ahead.look(entries, from, to);
        for (int step = 0; step < STEPS_AHEAD && !unique && table.isLarge(); step++) {
            follow(ahead.records, count);
            ahead.touch(count);
        }
        return count;
    }

    private void follow(int[] records, int count) {
        for (int i = 0; i < count; i++) {
            records[i] = records[i] == Arena.NONE ? Arena.NONE : next(records[i]);
        }
    }

    /** Whether some finder has given a record, if the join has an output for those that none has. */
    boolean isFound(int record) {
        return table.page(record)[Arena.offset(record) + FOUND] != 0;
    }

    @Override
    public Finder finder() {
        return new Finder() {
            private final Entry match = new Entry();
            private int last = Arena.NONE;
            private int current;

            @Override
            public void find(Entry key, int hash) {
                last = table.recordIn(table.slotOf(key, hash));
                current = last;
            }

            @Override
            public @Nullable Entry next() {
                if (last == Arena.NONE) {
                    return null;
                }
                current = unique ? last : HashIndex.this.next(current);
                last = current == last ? Arena.NONE : last;
                byte[] page = table.page(current);
                if (notesFound) {
                    page[Arena.offset(current) + FOUND] = 1; // Threads may race to write the same.
                }
                match.moveTo(page, table.entryOf(current));
                return match;
            }
        };
    }
}
