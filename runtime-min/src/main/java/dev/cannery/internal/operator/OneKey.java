package dev.cannery.internal.operator;

import dev.cannery.internal.store.spill.Entry;
import java.util.BitSet;

/** Runs the keyed shape when the key has no column. Its one key ends even if it had no row. */
final class OneKey extends OneByOne {
    private final KeyedDriver driver;
    private final KeyedEntry row = new KeyedEntry();
    private final Entry first = new Entry();
    private final BitSet hasGoodRow = new BitSet();

    OneKey(TransformInstance copy) {
        super(copy);
        this.driver = new KeyedDriver(copy);
    }

    @Override
    void row(Entry entry) throws Exception {
        int input = OperatorInput.input(entry);
        if (hasGoodRow.get(input)) {
            driver.accept(row.of(entry));
        } else {
            // The driver borrows an input's first good row, and the entry's bytes are about to be reused.
            first.moveTo(entry.toBytes(), 0);
            hasGoodRow.set(input, driver.accept(row.of(first)));
        }
    }

    @Override
    void end() throws Exception {
        driver.endKey();
        super.end();
    }
}
