package dev.cannery.studio.internal.edit;

/** A request that the studio turns down, in words for its user. */
public final class RefusedRequest extends RuntimeException {
    public static final int BAD_REQUEST = 400;
    public static final int FORBIDDEN = 403;
    public static final int NOT_FOUND = 404;
    public static final int CONFLICT = 409;
    public static final int TOO_LARGE = 413;
    private static final long serialVersionUID = 1;

    private final int status;

    public RefusedRequest(int status, String message) {
        super(message);
        this.status = status;
    }

    /** The HTTP status. */
    public int status() {
        return status;
    }
}
