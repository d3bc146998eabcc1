package dev.cannery.internal.run;

/** The jar was called wrongly, which is exit status 2. */
public final class UsageException extends IllegalArgumentException {
    private static final long serialVersionUID = 1;

    public UsageException(String message) {
        super(message);
    }
}
