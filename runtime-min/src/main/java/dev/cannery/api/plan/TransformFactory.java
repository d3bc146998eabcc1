package dev.cannery.api.plan;

import java.util.List;

/** Plans a transform. */
public non-sealed interface TransformFactory<O extends Record> extends Factory<O> {
    /** Describes the outputs and gives the runtime, or reports why it cannot. Called once for each input table. */
    void plan(O options, TransformPlanning planning);

    /** What the transform promises of the rows behind each output row. */
    Lineage lineage();

    /** What the transform needs of its rows. */
    default Shape shape() {
        return Shape.PER_ROW;
    }

    /** Whether equal input always gives equal output: false for a clock, a random value or a model. */
    default boolean deterministic() {
        return true;
    }

    /**
     * The names of several inputs, the main one first. Each is also a {@code String} component of the options, whose
     * value names a table. Such a transform is planned once, consumes those tables and passes all others on.
     */
    default List<String> inputs() {
        return List.of();
    }
}
