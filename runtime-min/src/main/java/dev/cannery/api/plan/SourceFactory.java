package dev.cannery.api.plan;

/** Plans a source. */
public non-sealed interface SourceFactory<O extends Record> extends Factory<O> {
    /** Gives the source's tables and its runtime, or reports why it cannot. */
    void plan(O options, SourcePlanning planning);
}
