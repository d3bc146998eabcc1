package dev.cannery.internal.store.pack;

import dev.cannery.api.data.Row;

/** Shows in one row's cells the columns of the same names of another row, which may have more. */
public final class ColumnView {
    private final Row from;
    private final Row into;
    private final int[] positions;

    public ColumnView(Row from, Row into) {
        this.from = from;
        this.into = into;
        this.positions =
                into.schema().names().stream().mapToInt(from.schema()::indexOf).toArray();
    }

    /** Borrows the values that the other row has now. */
    public void refresh() {
        for (int i = 0; i < positions.length; i++) {
            into.cell(i).viewOf(from.cell(positions[i]));
        }
    }
}
