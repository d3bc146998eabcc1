package dev.cannery.codegen.internal.tools.lineage;

import java.util.LinkedHashSet;
import java.util.Set;

/**
 * What is known of the source columns behind a column, or behind the choice of a table's rows.
 *
 * @param unknown the nodes on the way that do not say which columns they use; if there are any, there may be more
 */
public record Ancestry(Set<Link> links, Set<String> unknown) {
    static final Ancestry NONE = new Ancestry(Set.of(), Set.of());

    /** How a source column bears on the result, in OpenLineage's terms. */
    public enum Bearing {
        /** The value is the source's own. */
        IDENTITY,
        /** The value is computed from it. */
        TRANSFORMATION,
        /** It decides whether a row comes out. */
        FILTER,
        /** It matches rows of several tables. */
        JOIN,
        /** It groups or orders rows, or decides them in some other way. */
        OTHER;

        public boolean isDirect() {
            return this == IDENTITY || this == TRANSFORMATION;
        }
    }

    /** A column of one of a source's tables. */
    public record Link(String source, String table, String column, Bearing bearing) {}

    static Ancestry unknown(String node) {
        return new Ancestry(Set.of(), Set.of(node));
    }

    Ancestry and(Ancestry other) {
        return new Ancestry(union(links, other.links), union(unknown, other.unknown));
    }

    Ancestry as(Bearing bearing) {
        Set<Link> changed = new LinkedHashSet<>();
        links.forEach(link -> changed.add(new Link(link.source(), link.table(), link.column(), bearing)));
        return new Ancestry(changed, unknown);
    }

    private static <T> Set<T> union(Set<T> first, Set<T> second) {
        Set<T> all = new LinkedHashSet<>(first);
        all.addAll(second);
        return all;
    }
}
