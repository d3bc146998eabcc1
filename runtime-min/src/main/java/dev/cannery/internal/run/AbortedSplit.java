package dev.cannery.internal.run;

/** Leaves the current part early, through whatever source and stages are on the stack. Its cause is already known. */
public final class AbortedSplit extends RuntimeException {
    private static final long serialVersionUID = 1;

    public AbortedSplit() {
        super(null, null, false, false);
    }
}
