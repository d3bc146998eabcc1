package dev.cannery.api.run;

/** Says that the jar was called wrongly, as with {@code --limit} on a sink that replaces a table. It exits with 2. */
public final class UsageException extends IllegalArgumentException {
    private static final long serialVersionUID = 1;

    public UsageException(String message) {
        super(message);
    }
}
