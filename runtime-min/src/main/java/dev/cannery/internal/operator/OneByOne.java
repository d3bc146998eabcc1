package dev.cannery.internal.operator;

import dev.cannery.internal.store.spill.Entry;

/** Runs the single-copy shape: each row goes straight to the transform. */
class OneByOne implements Handler {
    final TransformInstance copy;

    OneByOne(TransformInstance copy) {
        this.copy = copy;
    }

    @Override
    public void row(Entry entry) throws Exception {
        copy.process(copy.load(entry));
    }

    @Override
    public final void endOfChange(Runnable passOn) throws Exception {
        copy.transform().endOfChange();
        passOn.run();
    }

    @Override
    public final void flush() throws Exception {
        copy.transform().flush();
    }

    @Override
    public void end() throws Exception {
        copy.endOfInput();
    }
}
