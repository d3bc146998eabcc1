package dev.cannery.cdc.internal.mysql;

import static java.util.Objects.requireNonNull;

import dev.cannery.api.data.Buffer;
import dev.cannery.internal.store.spill.Entries;
import dev.cannery.internal.store.spill.Entry;
import dev.cannery.internal.store.spill.Spill;
import dev.cannery.internal.store.spill.Tape;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The events of one transaction, until its end says whether they count. Beyond a few megabytes they are spilled. */
final class TransactionBuffer {
    private static final int HEAP_BYTES = 4 << 20;

    private final Spill spill;
    private final List<BinlogEvent> first = new ArrayList<>();
    private final Map<String, Integer> savepoints = new HashMap<>();
    private final BitSet undone = new BitSet();
    private @Nullable Tape rest;
    private @Nullable Entries reading;
    private long bytes;
    private int size;
    private int next;

    TransactionBuffer(Spill spill) {
        this.spill = spill;
    }

    boolean isEmpty() {
        return size == 0;
    }

    void add(BinlogEvent event) {
        size++;
        bytes += event.bytes().length;
        if (bytes <= HEAP_BYTES) {
            first.add(event);
            return;
        }
        Buffer out = new Buffer(event.bytes().length + 16);
        int mark = Entry.beginPart(out);
        out.append(event.bytes());
        Entry.endPart(out, mark);
        Entry.endPart(out, Entry.beginPart(out));
        Entry entry = new Entry();
        entry.moveTo(out.array(), 0);
        rest = rest == null ? new Tape(spill) : rest;
        rest.add(entry);
    }

    void savepoint(String name) {
        savepoints.put(name, size);
    }

    /** A savepoint that the log does not have came before the transaction's first change. */
    void rollBackTo(String savepoint) {
        undone.set(savepoints.getOrDefault(savepoint, 0), size);
    }

    void discard() {
        if (rest != null) {
            rest.clear();
        }
    }

    /** Goes back to the first event. */
    void rewind() {
        next = 0;
        reading = rest == null ? null : rest.seal().read();
    }

    /** The next event that was not rolled back, or null after the last. */
    @Nullable
    BinlogEvent next() {
        while (next < size) {
            BinlogEvent event;
            if (next < first.size()) {
                event = first.get(next);
            } else {
                Entry entry = requireNonNull(requireNonNull(reading).next());
                event = new BinlogEvent(Arrays.copyOfRange(entry.array(), entry.keyFrom(), entry.keyTo()));
            }
            if (!undone.get(next++)) {
                return event;
            }
        }
        return null;
    }
}
