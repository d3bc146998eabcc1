package dev.cannery.api.run;

import org.jspecify.annotations.Nullable;

/** Stops the run, whatever {@code on_error} says. The user sees the message and no stack trace. */
public sealed class RunException extends RuntimeException permits SchemaChangedException {
    private static final long serialVersionUID = 1;

    public RunException(String message) {
        super(message);
    }

    public RunException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
