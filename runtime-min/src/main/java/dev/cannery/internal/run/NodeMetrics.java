package dev.cannery.internal.run;

import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** One node's counts and remarks. Whoever uses them holds the lock of their {@link Metrics}. */
public final class NodeMetrics {
    public long in;
    public long out;
    public long bad;

    /** What was wrong with the first bad row. */
    public @Nullable String firstBad;

    /** The rows that left by each named output. */
    public final Map<String, Long> outputs = new TreeMap<>();

    /** What the node's runtime has counted, by name. */
    public final Map<String, Long> counts = new TreeMap<>();

    public final Set<String> notes = new LinkedHashSet<>();
}
