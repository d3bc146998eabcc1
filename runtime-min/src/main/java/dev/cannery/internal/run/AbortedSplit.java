package dev.cannery.internal.run;

/**
 * Unwinds out of the current split, through whatever source and stages are on the stack. It carries no cause: the worker
 * has noted the fatal row, or the scheduler another thread's failure, or else a trial has reached its limit.
 */
public final class AbortedSplit extends RuntimeException {
    private static final long serialVersionUID = 1;

    public AbortedSplit() {
        super(null, null, false, false);
    }
}
