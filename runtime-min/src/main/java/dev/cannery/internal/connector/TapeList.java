package dev.cannery.internal.connector;

import dev.cannery.api.data.Buffer;
import dev.cannery.api.run.SpillList;
import dev.cannery.internal.store.pack.Varints;
import dev.cannery.internal.store.spill.Entries;
import dev.cannery.internal.store.spill.Entry;
import dev.cannery.internal.store.spill.Sorter;
import dev.cannery.internal.store.spill.Spill;
import dev.cannery.internal.store.spill.Tape;
import java.nio.ByteBuffer;
import java.util.Iterator;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;

/** A {@link SpillList} on a tape, in which each record is the key of an entry without a value. */
final class TapeList implements SpillList {
    private final Spill spill;
    private final Tape tape;
    private final Buffer framed = new Buffer(256);
    private final Entry entry = new Entry();

    TapeList(Spill spill) {
        this.spill = spill;
        this.tape = new Tape(spill);
    }

    @Override
    public void add(byte[] bytes, int from, int to) {
        framed.setLength(0);
        Varints.write(framed, to - from);
        framed.append(bytes, from, to - from);
        Varints.write(framed, 0);
        entry.moveTo(framed.array(), 0);
        tape.add(entry);
    }

    @Override
    public long size() {
        return tape.size();
    }

    @Override
    public Iterator<ByteBuffer> iterator() {
        return keys(tape.read());
    }

    @Override
    public Iterator<ByteBuffer> drainSorted() {
        Sorter sorter = new Sorter(spill, 1, 1, false);
        Entries entries = tape.consume();
        for (Entry next = entries.next(); next != null; next = entries.next()) {
            sorter.add(next);
        }
        return keys(sorter.finish().sorted(0));
    }

    @Override
    public void clear() {
        tape.clear();
    }

    private static Iterator<ByteBuffer> keys(Entries entries) {
        return new Iterator<>() {
            private @Nullable Entry ahead = entries.next();

            @Override
            public boolean hasNext() {
                return ahead != null;
            }

            @Override
            public ByteBuffer next() {
                if (ahead == null) {
                    throw new NoSuchElementException();
                }
                ByteBuffer key = ByteBuffer.wrap(ahead.array(), ahead.keyFrom(), ahead.keyLength());
                ahead = entries.next();
                return key;
            }
        };
    }
}
