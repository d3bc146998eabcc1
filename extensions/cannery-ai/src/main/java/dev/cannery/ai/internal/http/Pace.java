package dev.cannery.ai.internal.http;

import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/** Says when the next request may leave: evenly within the rate, and not while the server has asked for a pause. */
final class Pace {
    private final long interval;
    private long next = System.nanoTime();
    private boolean stopped;

    Pace(Optional<Integer> perMinute) {
        this.interval =
                perMinute.map(rate -> TimeUnit.MINUTES.toNanos(1) / rate).orElse(0L);
    }

    /** Waits for at least the delay, and then for a turn. */
    synchronized void await(Duration delay) throws InterruptedException {
        long earliest = System.nanoTime() + delay.toNanos();
        while (!stopped) {
            long now = System.nanoTime();
            long left = Math.max(earliest - now, next - now);
            if (left <= 0) {
                next = now + interval;
                return;
            }
            TimeUnit.NANOSECONDS.timedWait(this, left);
        }
        throw new InterruptedException("the run has stopped");
    }

    /** Holds back every request. */
    synchronized void pause(Duration length) {
        long now = System.nanoTime();
        next = now + Math.max(next - now, length.toNanos());
    }

    synchronized void stop() {
        stopped = true;
        notifyAll();
    }
}
