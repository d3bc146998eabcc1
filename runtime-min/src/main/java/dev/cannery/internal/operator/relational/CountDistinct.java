package dev.cannery.internal.operator.relational;

import dev.cannery.api.data.Buffer;
import dev.cannery.api.data.BytesCell;
import dev.cannery.api.data.Cell;
import dev.cannery.api.data.IntegerCell;
import dev.cannery.api.data.Type;
import dev.cannery.api.run.HeldRows;
import dev.cannery.api.run.TransformContext;
import dev.cannery.internal.store.pack.KeyPacker;
import dev.cannery.internal.store.spill.Entries;
import dev.cannery.internal.store.spill.Entry;
import dev.cannery.internal.store.spill.Sorter;
import dev.cannery.internal.store.spill.Spill;

/** {@code count_distinct}. It holds a group's values and sorts them at its end, so they need not fit in memory. */
final class CountDistinct implements Accumulator {
    private final Cell argument;
    private final BytesCell key = (BytesCell) Cell.of(Type.BYTES);
    private final HeldRows keys;
    private final Spill spill;
    private final int threads;
    private final Buffer packed = new Buffer(64);
    private final Entry added = new Entry();

    CountDistinct(Cell argument, TransformContext context) {
        this.argument = argument;
        this.keys = Accumulator.list(context.store(), key);
        this.spill = Spill.of(context);
        this.threads = context.threads();
    }

    @Override
    public void add() {
        packed.setLength(0);
        int mark = Entry.beginPart(packed);
        KeyPacker.pack(argument, packed);
        Entry.endPart(packed, mark);
        Entry.endPart(packed, Entry.beginPart(packed));
        key.view(packed.array(), 0, packed.length());
        keys.add();
    }

    @Override
    public void finish(Cell result) {
        ((IntegerCell) result).set(keys.size() < 2 ? keys.size() : count());
    }

    private long count() {
        Sorter sorter = new Sorter(spill, 1, threads, false);
        keys.rewind();
        while (keys.next()) {
            added.moveTo(key.array(), key.offset());
            sorter.add(added);
        }
        long count = 0;
        Entry previous = new Entry();
        Entries sorted = sorter.finish().sorted(0);
        for (Entry entry = sorted.next(); entry != null; entry = sorted.next()) {
            if (!previous.hasKeyOf(entry)) {
                previous.moveTo(entry);
                count++;
            }
        }
        return count;
    }
}
