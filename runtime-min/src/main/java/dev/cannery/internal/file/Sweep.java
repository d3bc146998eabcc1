package dev.cannery.internal.file;

/**
 * A pass over a chunk's bytes, a short stretch at a time, so that the JIT compiles it early. All sweeps are driven by one loop,
 * which keeps the JIT from compiling each of them again as a part of that loop.
 */
public abstract class Sweep {
    protected static final int STRETCH = 1024;

    /** Takes at most a {@link #STRETCH}. */
    protected abstract void take(byte[] bytes, int from, int to);

    public final void over(byte[] bytes, int from, int to) {
        for (int at = from; at < to; at += STRETCH) {
            take(bytes, at, Math.min(to, at + STRETCH));
        }
    }
}
