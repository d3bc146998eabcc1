package dev.cannery.api.run;

import java.nio.ByteBuffer;
import java.util.Iterator;

/**
 * Records of bytes that a connector must hold. They count against the run's memory budget, and go to disk beyond it. One
 * thread uses a list at a time.
 *
 * <pre>{@code
 * SpillList events = SpillList.of(context);
 * events.add(bytes, 0, bytes.length);
 * for (ByteBuffer event : events) { ... }
 * }</pre>
 *
 * <p>A pass gives the records in the order in which they were added. Each lies from its position to its limit in its
 * {@code array()}, which is not yours to change, and holds until the list next changes.
 *
 * <p>Only Cannery implements it, so it may gain methods.
 */
public interface SpillList extends Iterable<ByteBuffer> {
    /** A new, empty list. */
    static SpillList of(RunContext context) {
        return context.provide(SpillList.class);
    }

    /** Appends a copy of these bytes. */
    void add(byte[] bytes, int from, int to);

    long size();

    /** Empties the list, and gives its records in the unsigned order of their bytes. None may be the start of another. */
    Iterator<ByteBuffer> drainSorted();

    /** Empties the list, and frees what it held. */
    void clear();
}
