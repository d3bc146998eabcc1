package dev.cannery.internal.operator;

import dev.cannery.internal.store.spill.Entry;

/**
 * What a {@link SerialOperator} does with rows, which come one at a time and in input order. This runs the single-copy
 * shape, where each goes straight to the transform; its subclasses run the others.
 */
class OneByOne {
    final TransformInstance copy;

    OneByOne(TransformInstance copy) {
        this.copy = copy;
    }

    /** Takes an {@link OperatorInput}'s entry, whose bytes hold only during the call. */
    void row(Entry entry) throws Exception {
        copy.process(copy.load(entry));
    }

    /** Takes the end of a source change, and runs {@code passOn} once the results of all earlier rows have left. */
    void endOfChange(Runnable passOn) throws Exception {
        copy.transform().endOfChange();
        passOn.run();
    }

    /** Emits all that is held back only for speed. */
    void flush() throws Exception {
        copy.transform().flush();
    }

    /** Called when the inputs that are read first have ended, before any row of the others. */
    void firstInputsEnded() throws Exception {}

    void end() throws Exception {
        copy.endOfInput();
    }
}
