package dev.cannery.internal.graph;

import org.jspecify.annotations.Nullable;

/** A failure whose message is complete: it names the place and the cause. */
public final class RunFailure extends RuntimeException {
    private static final long serialVersionUID = 1;

    public RunFailure(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
