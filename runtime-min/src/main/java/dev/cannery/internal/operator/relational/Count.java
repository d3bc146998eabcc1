package dev.cannery.internal.operator.relational;

import dev.cannery.api.data.Cell;
import dev.cannery.api.data.IntegerCell;
import dev.cannery.api.data.Type;
import dev.cannery.api.run.StateStore;

/** {@code count}. */
final class Count implements Accumulator {
    private final IntegerCell count;

    Count(StateStore store) {
        count = (IntegerCell) Accumulator.state(store, Type.BIGINT);
    }

    long get() {
        return count.isNull() ? 0 : count.get();
    }

    @Override
    public void add() {
        count.set(get() + 1);
    }

    @Override
    public void finish(Cell result) {
        ((IntegerCell) result).set(get());
    }
}
