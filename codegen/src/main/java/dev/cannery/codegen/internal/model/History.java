package dev.cannery.codegen.internal.model;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * What befell a table upstream, which later messages explain.
 *
 * @param gone for each column that no longer has its name, what happened to it
 * @param lostKey what happened to the primary key, if it had one
 * @param lostLineage the node that could not say where its rows came from
 * @param doubtful whether an error upstream leaves the columns in doubt, so that a missing one is no news
 */
public record History(
        Map<String, String> gone, Optional<String> lostKey, Optional<String> lostLineage, boolean doubtful) {
    public static final History NONE = new History(Map.of(), Optional.empty(), Optional.empty(), false);

    public History inDoubt() {
        return new History(gone, lostKey, lostLineage, true);
    }

    /** The history of rows that may have come either way. */
    public History and(History other) {
        Map<String, String> all = new HashMap<>(other.gone);
        all.putAll(gone);
        return new History(
                all, lostKey.or(other::lostKey), lostLineage.or(other::lostLineage), doubtful || other.doubtful);
    }
}
