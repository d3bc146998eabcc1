package dev.cannery.internal.operator;

import dev.cannery.internal.store.spill.Entry;

/** What a {@link SerialOperator} does with rows, which come one at a time and in input order. */
interface Handler {
    /** Takes an {@link OperatorInput}'s entry, whose bytes hold only during the call. */
    void row(Entry entry) throws Exception;

    /** Takes the end of a source change, and runs {@code passOn} once the results of all earlier rows have left. */
    void endOfChange(Runnable passOn) throws Exception;

    /** Emits all that is held back only for speed. */
    void flush() throws Exception;

    /** Called when the inputs that are read first have ended, before any row of the others. */
    default void firstInputsEnded() throws Exception {}

    void end() throws Exception;
}
