package dev.cannery.internal.graph;

import dev.cannery.api.data.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A param as the pipeline declares it.
 *
 * @param fallback the default, as text
 * @param environment the variable from which it is read, if any
 */
public record Param(
        String name,
        Type type,
        @Nullable String fallback,
        @Nullable String environment,
        boolean secret,
        String help) {
    /** The flags that every jar has, which no param may take. */
    public static final List<String> RESERVED_FLAGS =
            List.of("--threads", "--state", "--limit", "--quiet", "--verbose", "--help");

    public String flag() {
        return "--" + name.replace('_', '-');
    }
}
