package dev.cannery.internal.format.csv;

/**
 * One step of the quick path: splitting a record, or filling some of its row's cells. All steps are called from one
 * place, which keeps the JIT from inlining them; many small compilations finish much sooner than a few vast ones.
 */
abstract class DecodeStep {
    /** Gives false, or throws a {@link BadRowException}, if the record is a case for the general path. */
    abstract boolean apply(RawRecord record);
}
