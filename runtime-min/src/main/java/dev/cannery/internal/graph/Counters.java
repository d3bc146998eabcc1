package dev.cannery.internal.graph;

import dev.cannery.api.data.BadRowException;
import dev.cannery.api.data.Row;
import org.jspecify.annotations.Nullable;

/** One thread's count of one node's rows, and the place to report its bad ones. */
public abstract class Counters {
    /** Rows that have entered the node. Generated code increments it. */
    public long in;

    /** Rows that the node has passed on. Generated code increments it. */
    public long out;

    /** Reports that the node cannot process this row. It returns if the run goes on. */
    public abstract void reject(Row row, BadRowException cause);

    /** The same, for a failure while this column was being computed, if it is not null. */
    public final void reject(Row row, BadRowException cause, @Nullable String column) {
        reject(row, column == null ? cause : cause.in(column));
    }
}
