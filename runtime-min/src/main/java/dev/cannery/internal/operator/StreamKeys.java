package dev.cannery.internal.operator;

import dev.cannery.api.run.RunException;
import dev.cannery.internal.store.spill.Entry;
import dev.cannery.internal.store.spill.Spill;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;

/** Runs the keyed shape on a stream, whose results cannot wait for a sort. Every key's state stays in memory. */
final class StreamKeys extends OneByOne {
    private static final int KEY_OVERHEAD = 160;

    private final OperatorEnvironment environment;
    private final SwappingStore store;
    private final Map<ByteBuffer, Key> keys = new LinkedHashMap<>();

    StreamKeys(OperatorEnvironment environment, TransformInstance copy, SwappingStore store) {
        super(copy, false);
        this.environment = environment;
        this.store = store;
    }

    @Override
    public void row(Entry entry) throws Exception {
        int input = copy.load(entry);
        Key key = keys.get(ByteBuffer.wrap(entry.array(), entry.keyFrom(), entry.keyLength()));
        if (key == null) {
            key = new Key(store.newState());
            keys.put(ByteBuffer.wrap(Arrays.copyOfRange(entry.array(), entry.keyFrom(), entry.keyTo())), key);
            account(KEY_OVERHEAD + entry.keyLength(), input);
        }
        long before = key.state.bytes();
        store.load(key.state);
        if (copy.process(input) && !key.firstRows.containsKey(input)) {
            key.firstRows.put(input, entry.toBytes());
            account(KEY_OVERHEAD + entry.length(), input);
        }
        store.save();
        account(key.state.bytes() - before, input);
    }

    private void account(long growth, int input) {
        if (growth <= 0) {
            environment.spill.release(-growth);
        } else if (!environment.spill.claim(growth)) {
            throw new RunException("its state for " + keys.size() + " keys of a stream exceeds the memory budget, at "
                    + environment.context.describeKey(copy.input(input), environment.key(input))
                    + "; raise that with java -D"
                    + Spill.BUDGET_PROPERTY + "=<bytes>");
        }
    }

    @Override
    public void end() throws Exception {
        Entry entry = new Entry();
        for (Key key : keys.values()) {
            if (!key.firstRows.isEmpty()) {
                copy.clear();
                for (byte[] row : key.firstRows.values()) {
                    entry.moveTo(row, 0);
                    copy.load(entry);
                }
                store.load(key.state);
                copy.endOfKey();
            }
        }
        super.end();
    }

    private static final class Key {
        final SwappingStore.State state;
        final Map<Integer, byte[]> firstRows = new HashMap<>(2);

        Key(SwappingStore.State state) {
            this.state = state;
        }
    }
}
