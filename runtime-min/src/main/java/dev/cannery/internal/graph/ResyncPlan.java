package dev.cannery.internal.graph;

import java.util.List;

/**
 * What the build has found out about a pipeline's endless change streams: which tables must be read again when, and
 * which targets then lose the rows that no longer come.
 */
public record ResyncPlan(List<Feed> feeds, List<Holder> holders) {
    public static final ResyncPlan NONE = new ResyncPlan(List.of(), List.of());

    /**
     * One table of a source.
     *
     * @param index its place among the source's tables
     * @param fingerprint a digest of its columns and of all that is done to its rows on their way to a keyed target; empty
     *     if they reach none
     * @param params those that its rows' way depends on
     * @param needsOldRows a node that cannot work with only the key of its old rows, or the empty string
     */
    public record Feed(
            String source, int index, String table, String fingerprint, List<String> params, String needsOldRows) {}

    /** How a node holds a table. */
    public enum Kind {
        /** In a sink's target. */
        TARGET,
        /** In a nest's state. */
        NESTED,
        /** As the bounded table that a stream is looked up in. */
        LOOKED_UP
    }

    /**
     * A node's input, whose rows outlast their change.
     *
     * @param feeds the feeds which, read again, bring all of these rows again; for a table that is looked up, those whose
     *     rows are looked up in it
     * @param obstacle a node on the way that may not give all its rows again, or the empty string
     * @param target a digest of where a sink writes, or of another node's name
     */
    public record Holder(
            Kind kind,
            String node,
            String table,
            List<String> key,
            List<Integer> feeds,
            String obstacle,
            String target) {}
}
