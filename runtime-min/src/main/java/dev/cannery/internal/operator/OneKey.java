package dev.cannery.internal.operator;

import dev.cannery.internal.store.spill.Entry;

/** Runs the keyed shape when the key has no column. Its one key ends even if it had no row. */
final class OneKey extends OneByOne {
    private final KeyedDriver driver;
    private final KeyedEntry row = new KeyedEntry(false);

    OneKey(TransformInstance copy) {
        super(copy);
        this.driver = new KeyedDriver(copy);
    }

    @Override
    void row(Entry entry) throws Exception {
        driver.accept(row.of(entry));
    }

    @Override
    void end() throws Exception {
        driver.endKey();
        super.end();
    }
}
