package dev.cannery.js.internal;

import java.util.concurrent.atomic.AtomicLong;

/** Notices a row that takes too long, at the cost to each row of two stores and no look at the clock. */
final class Watch {
    private final long milliseconds;
    private final Runnable stop;

    /** Odd while a row is in the script. */
    private final AtomicLong step = new AtomicLong();

    private long seen;
    private long seenAt;

    Watch(long milliseconds, Runnable stop) {
        this.milliseconds = milliseconds;
        this.stop = stop;
    }

    /** Called as a row enters the script, and as it leaves. */
    void pass() {
        step.setRelease(step.getPlain() + 1);
    }

    /** Called now and then by another thread. */
    void check() {
        long now = step.getAcquire();
        if (now != seen) {
            seen = now;
            seenAt = System.nanoTime();
        } else if (now % 2 == 1 && (System.nanoTime() - seenAt) / 1_000_000 >= milliseconds) {
            stop.run();
        }
    }
}
