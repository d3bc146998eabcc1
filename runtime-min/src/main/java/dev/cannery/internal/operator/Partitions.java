package dev.cannery.internal.operator;

import dev.cannery.api.data.Buffer;
import dev.cannery.internal.store.spill.Entry;
import dev.cannery.internal.store.spill.Spill;
import dev.cannery.internal.store.spill.Tape;

/** Entries divided by the hash of their key, on tapes. Each keeps its order, and ends in its position in the input. */
final class Partitions {
    private static final int BITS = 6;
    static final int COUNT = 1 << BITS;

    private final Tape[] tapes = new Tape[COUNT];
    private final int depth;
    private final Buffer packed = new Buffer(256);
    private final Entry placed = new Entry();
    private long added;

    /** @param depth how often the entries have been partitioned already */
    Partitions(Spill spill, int depth) {
        this.depth = depth;
        for (int i = 0; i < COUNT; i++) {
            tapes[i] = new Tape(spill);
        }
    }

    /**
     * Adds an entry. At the first depth it has no position yet, and gets the next.
     *
     * @param hash the {@link HashTable#hash} of its key
     */
    void add(Entry entry, int hash) {
        tapes[number(hash)].add(depth == 0 ? withPosition(entry) : entry);
    }

    /** Adds an entry whose key matches nothing, so that any partition will do. */
    void addAnywhere(Entry entry) {
        add(entry, (int) (depth == 0 ? added : OperatorInput.position(entry)));
    }

    /** Stirs the hash in another way at each depth, so that a partition divides again, and still fills a table evenly. */
    private int number(int hash) {
        int stirred = (hash + depth) * 0x85EBCA6B;
        return ((stirred ^ (stirred >>> 15)) * 0xC2B2AE35) >>> (Integer.SIZE - BITS);
    }

    private Entry withPosition(Entry entry) {
        packed.setLength(0);
        entry.appendTo(packed, Long.BYTES);
        packed.appendBigEndian(added++, Long.BYTES);
        placed.moveTo(packed.array(), 0);
        return placed;
    }

    /** Says that all entries have been added. */
    Tape[] seal() {
        for (Tape tape : tapes) {
            tape.seal();
        }
        return tapes;
    }
}
