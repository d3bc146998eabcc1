package dev.cannery.internal.operator.relational;

import dev.cannery.api.data.Buffer;
import dev.cannery.api.data.Cell;
import dev.cannery.api.run.StateStore;
import dev.cannery.internal.store.pack.KeyPacker;
import java.util.Arrays;

/** {@code min}, {@code max}, {@code first} and {@code last}. Values compare as {@code sort} compares them. */
final class Pick implements Accumulator {
    private final Cell argument;
    private final Aggregate.Function function;
    private final Cell kept;
    private final Buffer keys = new Buffer(64);

    Pick(Cell argument, Aggregate.Function function, StateStore store) {
        this.argument = argument;
        this.function = function;
        this.kept = Accumulator.state(store, argument.type());
    }

    @Override
    public void add() {
        if (kept.isNull() || replaces()) {
            kept.copyFrom(argument);
        }
    }

    private boolean replaces() {
        return switch (function) {
            case MIN -> compare() < 0;
            case MAX -> compare() > 0;
            default -> function == Aggregate.Function.LAST;
        };
    }

    private int compare() {
        keys.setLength(0);
        KeyPacker.pack(argument, keys);
        int middle = keys.length();
        KeyPacker.pack(kept, keys);
        return Arrays.compareUnsigned(keys.array(), 0, middle, keys.array(), middle, keys.length());
    }

    @Override
    public void finish(Cell result) {
        result.viewOf(kept);
    }
}
