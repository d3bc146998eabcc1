package dev.cannery.api.plan;

/** What a transform promises of the input rows behind each output row. */
public enum Lineage {
    /** One row out per row in, in order. The run stops if the counts differ. */
    ROW_PRESERVING,
    /** It states which input rows made each output row; by default, the current one. */
    EXPLICIT,
    /** It cannot say. Lineage is null from there on. */
    DROPPED
}
