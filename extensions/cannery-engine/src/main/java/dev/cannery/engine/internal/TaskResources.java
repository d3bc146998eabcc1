package dev.cannery.engine.internal;

import dev.cannery.internal.store.spill.Spill;

/**
 * What an engine grants one task.
 *
 * @param number its number among the tasks of its segment, from 0
 * @param memory the bytes of heap that it may fill before it spills
 */
public record TaskResources(int number, long memory) {
    private static final long MOST_MEMORY = 512L << 20;

    /** A task that shares this JVM with others, this many in all. Together they take a third of the heap. */
    public static TaskResources sharingHeap(int number, int tasks) {
        long share = Math.min(MOST_MEMORY, Runtime.getRuntime().maxMemory() / 3 / tasks);
        return new TaskResources(number, Long.getLong(Spill.BUDGET_PROPERTY, share));
    }
}
