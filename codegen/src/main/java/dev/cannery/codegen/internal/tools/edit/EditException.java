package dev.cannery.codegen.internal.tools.edit;

/** An edit that cannot be made without changing something else. */
public final class EditException extends RuntimeException {
    private static final long serialVersionUID = 1;

    EditException(String message) {
        super(message);
    }
}
