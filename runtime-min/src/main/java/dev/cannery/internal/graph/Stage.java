package dev.cannery.internal.graph;

/** A run of per-row nodes, as one generated class. There is one instance per thread. */
public interface Stage extends Runnable {
    /** Takes the row that is now in the cells of its context's input through every node. */
    @Override
    void run();
}
