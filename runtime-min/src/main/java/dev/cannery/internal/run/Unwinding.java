package dev.cannery.internal.run;

/** Leaves the current part early, through whatever source and stages are on the stack. Its cause is already known. */
final class Unwinding extends RuntimeException {
    private static final long serialVersionUID = 1;

    Unwinding() {
        super(null, null, false, false);
    }
}
