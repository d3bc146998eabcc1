package dev.cannery.internal.operator.relational;

import dev.cannery.api.data.BadRowException;
import dev.cannery.api.data.BooleanCell;
import dev.cannery.api.data.Cell;
import dev.cannery.api.data.DoubleCell;
import dev.cannery.api.data.Type;
import dev.cannery.api.run.StateStore;

/** {@code sum} and {@code avg} of doubles, added in input order so that every run gives the same digits. */
final class FloatingSum implements Accumulator {
    private final DoubleCell argument;
    private final boolean average;
    private final DoubleCell sum;
    private final BooleanCell overflowed;
    private final Count count;

    FloatingSum(DoubleCell argument, boolean average, StateStore store) {
        this.argument = argument;
        this.average = average;
        this.sum = (DoubleCell) Accumulator.state(store, Type.DOUBLE);
        this.overflowed = (BooleanCell) Accumulator.state(store, Type.BOOLEAN);
        this.count = new Count(store);
    }

    @Override
    public void add() {
        double before = sum.isNull() ? -0.0 : sum.get();
        sum.set(before + argument.get());
        if (Double.isInfinite(sum.get()) && Double.isFinite(before) && Double.isFinite(argument.get())) {
            overflowed.set(true);
        }
        count.add();
    }

    @Override
    public void finish(Cell result) {
        if (!overflowed.isNull()) {
            throw new BadRowException("overflow: the sum does not fit a double");
        }
        if (!sum.isNull()) {
            ((DoubleCell) result).set(average ? sum.get() / (double) count.get() : sum.get());
        }
    }
}
