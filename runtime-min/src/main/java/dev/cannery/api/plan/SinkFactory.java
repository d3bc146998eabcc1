package dev.cannery.api.plan;

/** Plans a sink. */
public non-sealed interface SinkFactory<O extends Record> extends Factory<O> {
    /** Called once for each table that reaches the sink. Gives its runtime, or reports why it cannot. */
    void plan(O options, SinkPlanning planning);
}
