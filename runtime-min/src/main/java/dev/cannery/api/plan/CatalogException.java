package dev.cannery.api.plan;

/** Says why a {@link SchemaCatalog} gave no tables. The message goes into the build's log, so keep credentials out of it. */
public final class CatalogException extends Exception {
    private static final long serialVersionUID = 1;

    /** What went wrong, which decides whether the lock file may stand in. In a frozen build it never does. */
    public enum Reason {
        /** The build lacks the server's address or credentials. The lock stands in. */
        NOT_CONFIGURED,
        /** The server did not answer, or is out of order. The lock stands in, with a warning. */
        UNREACHABLE,
        /** The server said no: there is no such table, or the credentials are wrong. The build fails. */
        REFUSED
    }

    private final Reason reason;

    public CatalogException(Reason reason, String message) {
        super(message);
        this.reason = reason;
    }

    public Reason reason() {
        return reason;
    }
}
