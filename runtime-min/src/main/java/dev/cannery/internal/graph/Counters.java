package dev.cannery.internal.graph;

import dev.cannery.api.data.BadRowException;
import dev.cannery.api.data.Row;

/** One thread's account of one node. */
public abstract class Counters {
    /** Rows that have entered the node. Generated code increments it. */
    public long in;

    /** Rows that the node has passed on. Generated code increments it. */
    public long out;

    /** Reports that the node cannot process this row. It returns if the run goes on. */
    public abstract void reject(Row row, BadRowException cause);
}
