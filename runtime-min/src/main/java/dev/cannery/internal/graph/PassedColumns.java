package dev.cannery.internal.graph;

/** What the run's own outputs tell a source, which may have a way to hand its sinks a value without filling the cell. */
public interface PassedColumns {
    /** How many writers of sinks get a column's cell in this thread, if nothing else looks at it; otherwise -1. */
    int sinksOf(int column);
}
