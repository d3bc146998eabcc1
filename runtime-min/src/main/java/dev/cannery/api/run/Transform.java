package dev.cannery.api.run;

import dev.cannery.api.data.Row;

/**
 * A transform's runtime. There is one instance per parallel copy, and one thread at a time calls it.
 *
 * <p>A map emits once per call of {@link #process}; a flat-map any number of times.
 */
public interface Transform extends AutoCloseable {
    /** Called once, before the first row. */
    default void open() throws Exception {}

    /**
     * Handles the row that is now in the cells of {@code input}, which is one of the context's inputs.
     *
     * @throws dev.cannery.api.data.BadRowException if this row cannot be processed
     */
    void process(Row input) throws Exception;

    /**
     * For the keyed shape on bounded input, called after a key's last row. Each input's cells hold the key's first good
     * row there, if it had one. A transform that is keyed by no column has one key, which ends even without a row.
     *
     * <p>What is emitted here follows all that {@link #process} emitted, in the order of the keys' first rows; but a row
     * emitted during a pass over {@link HeldRows} may take the place of the row that the pass is at.
     */
    default void endOfKey() throws Exception {}

    /** On a change stream, called after the last row that came of one source change. */
    default void endOfChange() throws Exception {}

    /** Asks for whatever is held back only for speed to be emitted now. */
    default void flush() throws Exception {}

    /** Called after the last row of all inputs, whose cells are then empty. Only a single copy may emit here. */
    default void endOfInput() throws Exception {}

    /** Called last, after a failure too. */
    @Override
    default void close() throws Exception {}
}
