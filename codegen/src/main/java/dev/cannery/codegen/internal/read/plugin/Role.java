package dev.cannery.codegen.internal.read.plugin;

import dev.cannery.api.plan.Factory;
import dev.cannery.api.plan.SinkFactory;
import dev.cannery.api.plan.SourceFactory;
import java.util.Locale;

/** The three kinds of node. Each has keys of its own, so {@code file} is both a source and a sink. */
public enum Role {
    SOURCE,
    TRANSFORM,
    SINK;

    public static Role of(Factory<?> factory) {
        return factory instanceof SourceFactory<?> ? SOURCE : factory instanceof SinkFactory<?> ? SINK : TRANSFORM;
    }

    /** The key of the pipeline's list of such nodes. */
    public String section() {
        return this + "s";
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
