package dev.cannery.internal.operator;

import dev.cannery.internal.store.hash.HashTable;
import dev.cannery.internal.store.pack.RowKey;
import dev.cannery.internal.store.spill.Entry;

/** One copy of a {@link Join}, whose main rows look up their matches in an index. */
final class Probe implements Join.Matches {
    private final HeapWatch heap;
    private final TransformInstance copy;
    private final Join join;
    private final boolean unique;
    private final Index.Finder finder;
    private final RowKey key;
    private final CurrentKey current;
    private boolean matchable;

    Probe(OperatorEnvironment environment, TransformInstance copy, Index index) {
        this.heap = environment.heap;
        this.copy = copy;
        this.join = (Join) copy.transform();
        this.unique = join.isUnique();
        this.finder = index.finder();
        this.key = environment.key(Join.MAIN, copy.input(Join.MAIN));
        this.current = new CurrentKey(key);
    }

    /** Joins the row of an {@link OperatorInput}'s entry, whose key has this {@link HashTable#hash}. */
    void join(Entry row, int hash) {
        copy.load(Join.MAIN, row);
        joinBy(row, hash);
    }

    /** Joins the row that is now in the main input's cells. */
    void join() {
        Entry sought = current.get();
        joinBy(sought, HashTable.hash(sought));
    }

    private void joinBy(Entry row, int hash) {
        matchable = !key.hasNull();
        if (matchable) {
            finder.find(row, hash);
        }
        copy.group.next();
        try {
            join.join(this);
        } catch (OutOfMemoryError e) {
            throw heap.release(e);
        }
        copy.accept(Join.MAIN);
    }

    @Override
    public boolean next() {
        Entry match = matchable ? finder.next() : null;
        if (match == null) {
            return false;
        }
        copy.load(Join.OTHER, match);
        if (!unique) {
            copy.addToGroup(Join.OTHER);
        }
        return true;
    }
}
