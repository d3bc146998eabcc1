package dev.cannery.internal.graph;

import dev.cannery.api.data.Table;

/** The rows of one table, from the vertex that makes them to all that read them. */
public final class Flow {
    private final Table table;

    Flow(Table table) {
        this.table = table;
    }

    public Table table() {
        return table;
    }
}
