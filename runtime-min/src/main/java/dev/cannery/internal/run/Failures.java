package dev.cannery.internal.run;

import static java.util.Objects.requireNonNull;

import dev.cannery.api.data.BadRowException;
import dev.cannery.api.run.RunException;
import dev.cannery.api.run.SchemaChangedException;
import dev.cannery.api.run.UsageException;
import dev.cannery.internal.graph.RunFailure;
import java.io.IOException;
import java.io.UncheckedIOException;

/** Turns whatever a runtime throws into a failure that names its node. */
public final class Failures {
    private Failures() {}

    /** The exception to throw for one that a node's runtime threw. Those that are already complete pass unchanged. */
    public static RuntimeException of(String node, Throwable thrown) {
        return at("", node, thrown);
    }

    /** As {@link #of}, while the node had the row of this origin in hand. */
    public static RuntimeException at(String origin, String node, Throwable thrown) {
        if (thrown instanceof RunFailure
                || thrown instanceof AbortedSplit
                || thrown instanceof UsageException
                || thrown instanceof SchemaChangedException) {
            return (RuntimeException) thrown;
        }
        return new RunFailure(
                (origin.isEmpty() ? "" : origin + ": ") + "node '" + node + "': " + describe(thrown), thrown);
    }

    public static String describe(Throwable thrown) {
        if (thrown instanceof OutOfMemoryError) {
            return "out of memory; give the JVM more with -Xmx, or use fewer --threads";
        }
        if (thrown instanceof UncheckedIOException unchecked) {
            return describe(requireNonNull(unchecked.getCause()));
        }
        String message = thrown.getMessage();
        boolean speaksForItself = thrown instanceof RunException
                || thrown instanceof RunFailure
                || thrown instanceof UsageException
                || thrown instanceof BadRowException
                || thrown.getClass() == IOException.class;
        return speaksForItself && message != null ? message : thrown.toString();
    }
}
