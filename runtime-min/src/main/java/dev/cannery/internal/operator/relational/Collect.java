package dev.cannery.internal.operator.relational;

import dev.cannery.api.data.ArrayCell;
import dev.cannery.api.data.Cell;
import dev.cannery.api.run.HeldRows;
import dev.cannery.api.run.StateStore;

/** {@code collect}. */
final class Collect implements Accumulator {
    private final Cell argument;
    private final Cell held;
    private final HeldRows values;

    Collect(Cell argument, StateStore store) {
        this.argument = argument;
        this.held = Cell.of(argument.type());
        this.values = Accumulator.list(store, held);
    }

    @Override
    public void add() {
        held.viewOf(argument);
        values.add();
    }

    @Override
    public void finish(Cell result) {
        ArrayCell array = (ArrayCell) result;
        array.setEmpty();
        values.rewind();
        while (values.next()) {
            array.add().copyFrom(held);
        }
    }
}
