package dev.cannery.api.data;

import java.util.Base64;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Says that the current row cannot be read or processed; the node's {@code on_error} decides what follows. Any other
 * exception stops the run.
 *
 * <p>Keep data out of the reason and give it as the value, so that it can be hidden when it is sensitive.
 */
public final class BadRowException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final String reason;
    private final @Nullable String value;
    private final @Nullable String field;

    /** A bad row for a reason such as {@code "division by zero"}. */
    public BadRowException(String reason) {
        this(reason, null, null);
    }

    /** A bad row for a reason such as {@code "expected an int"}, and the value that it is about. */
    public BadRowException(String reason, @Nullable Object value) {
        this(
                reason,
                value instanceof byte[] bytes
                        ? Base64.getEncoder().encodeToString(bytes)
                        : Objects.toString(value, null),
                null);
    }

    private BadRowException(String reason, @Nullable String value, @Nullable String field) {
        super(value == null ? reason : reason + ": " + value, null, false, false);
        this.reason = reason;
        this.value = value;
        this.field = field;
    }

    /** The same failure, inside a column or a struct's field. Calls from the inside out build a path. */
    public BadRowException in(String name) {
        return new BadRowException(reason, value, field == null ? name : name + "." + field);
    }

    public String reason() {
        return reason;
    }

    public @Nullable String value() {
        return value;
    }

    /** The path that {@link #in} has built, such as {@code address.city}, if any. */
    public @Nullable String field() {
        return field;
    }
}
