package dev.cannery.internal.operator;

import dev.cannery.internal.store.spill.Entry;

/** Runs the single-copy shape, and the keyed shape when the key has no column. */
class OneByOne implements Handler {
    final TransformInstance copy;

    private final boolean hasOneKey;
    private final Entry firstRow = new Entry();
    private boolean anyRow;

    OneByOne(TransformInstance copy, boolean hasOneKey) {
        this.copy = copy;
        this.hasOneKey = hasOneKey;
    }

    @Override
    public void row(Entry entry) throws Exception {
        int input = copy.load(entry);
        if (hasOneKey) {
            copy.addToGroup(input);
        }
        if (copy.process(input) && !anyRow) {
            anyRow = true;
            firstRow.moveTo(entry.toBytes(), 0);
        }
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
        if (hasOneKey) {
            copy.clear();
            if (anyRow) {
                copy.load(firstRow);
            }
            copy.endOfKey();
        }
        copy.endOfInput();
    }
}
