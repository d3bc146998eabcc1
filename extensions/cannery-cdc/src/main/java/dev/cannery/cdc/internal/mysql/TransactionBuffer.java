package dev.cannery.cdc.internal.mysql;

import static java.util.Objects.requireNonNull;

import dev.cannery.api.run.RunContext;
import dev.cannery.api.run.SpillList;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The events of one transaction, until its end says whether they count. Beyond a few megabytes they are spilled. */
final class TransactionBuffer {
    private static final int HEAP_BYTES = 4 << 20;

    private final RunContext context;
    private final List<BinlogEvent> first = new ArrayList<>();
    private final Map<String, Integer> savepoints = new HashMap<>();
    private final BitSet undone = new BitSet();
    private @Nullable SpillList rest;
    private @Nullable Iterator<ByteBuffer> reading;
    private long bytes;
    private int size;
    private int next;

    TransactionBuffer(RunContext context) {
        this.context = context;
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
        rest = rest == null ? SpillList.of(context) : rest;
        rest.add(event.bytes(), 0, event.bytes().length);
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
        reading = rest == null ? null : rest.iterator();
    }

    /** The next event that was not rolled back, or null after the last. */
    @Nullable
    BinlogEvent next() {
        while (next < size) {
            BinlogEvent event;
            if (next < first.size()) {
                event = first.get(next);
            } else {
                ByteBuffer spilled = requireNonNull(reading).next();
                byte[] content = new byte[spilled.remaining()];
                spilled.get(content);
                event = new BinlogEvent(content);
            }
            if (!undone.get(next++)) {
                return event;
            }
        }
        return null;
    }
}
