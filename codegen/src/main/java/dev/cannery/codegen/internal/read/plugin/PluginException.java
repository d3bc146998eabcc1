package dev.cannery.codegen.internal.read.plugin;

import org.jspecify.annotations.Nullable;

/** A fault of the project's dependencies, which no place in a pipeline is to blame for. */
public final class PluginException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public PluginException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
