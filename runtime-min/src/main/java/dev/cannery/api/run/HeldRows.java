package dev.cannery.api.run;

/**
 * Rows set aside in a {@link StateStore}, with their envelopes. They are taken from, and put back into, the cells for which
 * the list was made, so an output that carries those cells over can emit them again.
 */
public interface HeldRows {
    /** Appends the row now in the cells. Any pass over the list ends here. */
    void add();

    long size();

    /** Starts a pass over the list. */
    void rewind();

    /** Puts the pass's next row into the cells, until the list next changes; or gives false if none is left. */
    boolean next();

    /** Empties the list. */
    void clear();
}
