package dev.cannery.internal.operator.relational;

import dev.cannery.api.data.Cell;
import dev.cannery.api.data.Column;
import dev.cannery.api.data.Envelope;
import dev.cannery.api.data.Row;
import dev.cannery.api.data.Schema;
import dev.cannery.api.data.Type;
import dev.cannery.api.run.HeldRows;
import dev.cannery.api.run.StateStore;
import java.util.List;

/** One call of an {@link Aggregate}. It keeps its state in the store, and so serves every group in turn. */
interface Accumulator {
    /** Takes the argument's current value, which is not null. It never fails, so no row is ever half counted. */
    void add();

    /** Writes the group's result into a cell that is empty. */
    void finish(Cell result);

    /** A cell of the store. */
    static Cell state(StateStore store, Type type) {
        return store.values(Schema.of(new Column("state", type.nullable()))).cell(0);
    }

    /** A list of the store, for the values that appear in a cell. */
    static HeldRows list(StateStore store, Cell cell) {
        return store.rows(new Row(Schema.of(new Column("value", cell.type())), List.of(cell), new Envelope()));
    }
}
