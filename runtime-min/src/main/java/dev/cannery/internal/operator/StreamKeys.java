package dev.cannery.internal.operator;

import dev.cannery.api.run.RunException;
import dev.cannery.internal.run.KeyText;
import dev.cannery.internal.store.spill.Entry;
import dev.cannery.internal.store.spill.Spill;

/** Runs the keyed shape on a stream, whose results cannot wait for a sort. All keys' state must fit the memory budget. */
final class StreamKeys extends OneByOne {
    private final OperatorEnvironment environment;
    private final HeapStorage storage;
    private final KeyedDriver driver;
    private final KeyedEntry row = new KeyedEntry();

    StreamKeys(OperatorEnvironment environment, TransformInstance copy, HeapStorage storage) {
        super(copy);
        this.environment = environment;
        this.storage = storage;
        this.driver = new KeyedDriver(copy);
    }

    @Override
    void row(Entry entry) throws Exception {
        int input = OperatorInput.input(entry);
        if (driver.accept(row.of(entry))) {
            storage.keepIfFirst(input, entry);
        }
        driver.leaveKey();
        long growth = storage.takeGrowth();
        if (growth < 0) {
            environment.spill.release(-growth);
        } else if (growth > 0 && !environment.spill.claim(growth)) {
            copy.load(entry);
            throw new RunException("its state for " + storage.keys().size()
                    + " keys of a stream exceeds the memory budget, at "
                    + KeyText.of(copy.input(input), environment.key(input))
                    + "; raise that with java -D" + Spill.BUDGET_PROPERTY + "=<bytes>");
        }
    }

    /** The state of the last row's key is still shown, and the transform may change it here too. */
    @Override
    void endOfChange(Runnable passOn) throws Exception {
        super.endOfChange(passOn);
        copy.store().swapOut();
    }

    @Override
    void flush() throws Exception {
        super.flush();
        copy.store().swapOut();
    }

    @Override
    void end() throws Exception {
        Entry entry = new Entry();
        for (HeapStorage.KeyState key : storage.keys()) {
            for (byte[] first : key.firstRows.values()) {
                entry.moveTo(first, 0);
                driver.recall(row.of(entry));
            }
            if (!key.firstRows.isEmpty()) {
                driver.endKey();
            }
        }
        super.end();
    }
}
