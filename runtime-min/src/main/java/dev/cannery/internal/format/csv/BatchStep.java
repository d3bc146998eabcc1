package dev.cannery.internal.format.csv;

/**
 * One step of the quick path: splitting a batch of records, parsing one of its columns, or emitting its rows. All steps are called
 * from one place, which keeps the JIT from inlining them; many small compilations finish much sooner than a few vast ones.
 */
abstract class BatchStep {
    abstract void apply(RecordBatch batch);
}
