package dev.cannery.internal.graph;

import dev.cannery.api.data.Table;
import java.util.Set;

/** The rows of one table, from the vertex that makes them to all that read them. */
public final class Flow {
    private final Table table;

    private Set<String> unused = Set.of();
    private Set<String> passed = Set.of();

    Flow(Table table) {
        this.table = table;
    }

    public Table table() {
        return table;
    }

    /** Says of some of a source's columns that nothing reads them. */
    public void leaveUnused(String... columns) {
        unused = Set.of(columns);
    }

    /** Says of some of a source's columns that only sinks look at them. */
    public void passOn(String... columns) {
        passed = Set.of(columns);
    }

    public boolean isPassedOn(int column) {
        return passed.contains(table.schema().column(column).name());
    }

    /** Whether anything reads the column at this position. */
    public boolean isUsed(int column) {
        return !unused.contains(table.schema().column(column).name());
    }
}
