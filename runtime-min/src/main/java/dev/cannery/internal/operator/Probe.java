package dev.cannery.internal.operator;

import dev.cannery.internal.pack.KeyPacker;
import dev.cannery.internal.spill.Entry;

/** One copy of a {@link Join}, whose main rows look up their matches in an index. */
final class Probe implements Join.Matches {
    private final HeapWatch heap;
    private final Copy copy;
    private final Join join;
    private final Index.Finder finder;
    private final KeyPacker key;
    private boolean matchable;

    Probe(Site site, Copy copy, Index index) {
        this.heap = site.heap;
        this.copy = copy;
        this.join = (Join) copy.transform();
        this.finder = index.finder();
        this.key = new KeyPacker(copy.input(Join.MAIN), site.key(Join.MAIN));
    }

    void join(Entry row) {
        copy.load(Join.MAIN, row);
        matchable = !key.hasNull();
        if (matchable) {
            finder.find(row);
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
        copy.addToGroup(Join.OTHER);
        return true;
    }
}
