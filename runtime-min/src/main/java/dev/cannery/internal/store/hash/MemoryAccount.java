package dev.cannery.internal.store.hash;

import dev.cannery.internal.store.spill.Spill;

/**
 * What one hash table has taken of the run's budget. Taking never fails, so no row is ever half stored. The account is
 * overdrawn instead, and its owner, who looks between rows, then moves the table to disk.
 */
public final class MemoryAccount {
    private final Spill spill;

    /** So much needs no claim, so that a small table fits however much the others hold. */
    private final long allowance;

    private long used;
    private long claimed;
    private boolean overdrawn;

    public MemoryAccount(Spill spill, long allowance) {
        this.spill = spill;
        this.allowance = allowance;
    }

    /** Takes memory only if the budget has it. */
    boolean tryTake(long bytes) {
        long missing = Math.max(0, used + bytes - allowance - claimed);
        if (missing > 0 && !spill.claim(missing)) {
            return false;
        }
        claimed += missing;
        used += bytes;
        return true;
    }

    void take(long bytes) {
        if (!tryTake(bytes)) {
            spill.evictAll();
            used += bytes;
            overdrawn = true;
        }
    }

    void giveBack(long bytes) {
        used -= bytes;
        long surplus = claimed - Math.min(claimed, Math.max(0, used - allowance));
        spill.release(surplus);
        claimed -= surplus;
    }

    /** Says that the table can grow no further. */
    void overdraw() {
        overdrawn = true;
    }

    public boolean isOverdrawn() {
        return overdrawn;
    }
}
