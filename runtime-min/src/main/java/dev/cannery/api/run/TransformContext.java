package dev.cannery.api.run;

import dev.cannery.api.data.Row;

/** The rows that one copy of a {@link Transform} reads and writes. They stay the same for its whole life. */
public interface TransformContext extends RunContext {
    /** The only input, or the first. */
    Row input();

    /** One of the inputs that the factory names. */
    Row input(String name);

    /** The main output. */
    Output output();

    /** One of the named outputs that the factory planned. */
    Output output(String name);

    /** The place for state, which only the keyed and the single-copy shapes have. */
    default StateStore store() {
        throw new IllegalStateException("only a transform whose shape is KEYED or SINGLE has a store");
    }

    /** This copy's number, from 0. */
    int copy();

    /** Whether anything downstream asks for lineage. If not, there is no need to gather contributors. */
    boolean needsLineage();
}
