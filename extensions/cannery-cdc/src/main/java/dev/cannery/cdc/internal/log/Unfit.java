package dev.cannery.cdc.internal.log;

import dev.cannery.api.run.RunException;
import dev.cannery.api.run.SchemaChangedException;

/** Says why a table, as it is now, cannot be captured, and what to do about it. */
public final class Unfit extends Exception {
    private static final long serialVersionUID = 1;

    private final Cause cause;

    /** What is wrong. */
    public enum Cause {
        /** The table or its key does not exist, perhaps only for a moment. */
        MISSING,
        /** A column is no longer what the pipeline was built for. */
        COLUMN,
        /** The log would miss its changes, or capturing it would break its writers. */
        SETUP
    }

    public Unfit(Cause cause, String message) {
        super(message);
        this.cause = cause;
    }

    public Cause kind() {
        return cause;
    }

    /** The failure of a run that cannot wait for the table any longer. */
    public RunException failure() {
        String message = String.valueOf(getMessage());
        return cause == Cause.SETUP ? new RunException(message) : new SchemaChangedException(message + "; build again");
    }
}
