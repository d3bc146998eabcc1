package dev.cannery.internal.function.js;

/** The time limit of a compiled script with loops, for one row. Short rows never read the clock. */
public final class Timer {
    private static final int TURNS_PER_LOOK = 64;

    private final String node;
    private final long milliseconds;
    private long turns;
    private long start;

    private Timer(String node, long milliseconds) {
        this.node = node;
        this.milliseconds = milliseconds;
    }

    public static Object start(String node, long milliseconds) {
        return new Timer(node, milliseconds);
    }

    /** Counts one turn of a loop, and stops the run if the time is up. */
    public static boolean turn(Object started) {
        Timer timer = (Timer) started;
        if (++timer.turns == TURNS_PER_LOOK) {
            timer.start = System.nanoTime();
        } else if (timer.turns % TURNS_PER_LOOK == 0
                && (System.nanoTime() - timer.start) / 1_000_000 >= timer.milliseconds) {
            throw Errors.timeout(timer.node, timer.milliseconds);
        }
        return true;
    }
}
