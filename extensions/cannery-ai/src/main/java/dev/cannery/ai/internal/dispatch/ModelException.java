package dev.cannery.ai.internal.dispatch;

import dev.cannery.api.run.RunException;

/** Stops the run. The server's own words are kept apart, since they may repeat what was sent. */
public final class ModelException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final String quotation;

    public ModelException(String message) {
        this(message, "");
    }

    public ModelException(String message, String quotation) {
        super(message);
        this.quotation = quotation;
    }

    RunException toRunException(boolean sensitive) {
        String words = sensitive ? "its reason is not shown, since it may repeat a sensitive value" : quotation;
        return new RunException(getMessage() + (quotation.isEmpty() ? "" : ": " + words));
    }
}
