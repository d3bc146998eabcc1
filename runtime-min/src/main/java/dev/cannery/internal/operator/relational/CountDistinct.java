package dev.cannery.internal.operator.relational;

import dev.cannery.api.data.Buffer;
import dev.cannery.api.data.BytesCell;
import dev.cannery.api.data.Cell;
import dev.cannery.api.data.Column;
import dev.cannery.api.data.Envelope;
import dev.cannery.api.data.Row;
import dev.cannery.api.data.Schema;
import dev.cannery.api.data.Type;
import dev.cannery.api.run.HeldRows;
import dev.cannery.api.run.TransformContext;
import dev.cannery.internal.store.pack.KeyPacker;
import dev.cannery.internal.store.spill.Entries;
import dev.cannery.internal.store.spill.Entry;
import dev.cannery.internal.store.spill.Sorter;
import dev.cannery.internal.store.spill.Spill;
import java.util.List;

/**
 * {@code count_distinct} where each key's rows come together, as they do on a cluster. It holds a group's values in the store
 * and sorts them at its end, so they need not fit in memory.
 */
public final class CountDistinct {
    private final Cell argument;
    private final BytesCell key = (BytesCell) Cell.of(Type.BYTES);
    private final HeldRows keys;
    private final Spill spill;
    private final int threads;
    private final Buffer packed = new Buffer(64);
    private final Entry added = new Entry();

    public CountDistinct(Cell argument, TransformContext context) {
        this.argument = argument;
        this.keys =
                context.store().rows(new Row(Schema.of(new Column("key", Type.BYTES)), List.of(key), new Envelope()));
        this.spill = Spill.of(context);
        this.threads = context.threads();
    }

    /** Takes the argument's value, which is not null. */
    public void add() {
        packed.setLength(0);
        int mark = Entry.beginPart(packed);
        KeyPacker.pack(argument, packed);
        Entry.endPart(packed, mark);
        Entry.endPart(packed, Entry.beginPart(packed));
        key.view(packed.array(), 0, packed.length());
        keys.add();
    }

    public long count() {
        if (keys.size() < 2) {
            return keys.size();
        }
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
