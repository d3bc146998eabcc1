package dev.cannery.internal.graph;

import dev.cannery.api.data.Cell;
import dev.cannery.api.data.Column;
import dev.cannery.api.data.Row;
import dev.cannery.api.data.Schema;
import java.util.ArrayList;
import java.util.List;

/** Makes a row from another, column by column. Carried columns share their cells with it. */
public final class Derivation {
    private final Row base;
    private final List<Column> columns = new ArrayList<>();
    private final List<Cell> cells = new ArrayList<>();

    public Derivation(Row base) {
        this.base = base;
    }

    /** Carries over the columns from one to another, both included. */
    public void keep(String first, String last) {
        for (int i = base.schema().indexOf(first); i <= base.schema().indexOf(last); i++) {
            columns.add(base.schema().column(i));
            cells.add(base.cell(i));
        }
    }

    public void keep(String name) {
        keep(name, name);
    }

    public void rename(String name, String newName) {
        int index = base.schema().indexOf(name);
        columns.add(base.schema().column(index).withName(newName));
        cells.add(base.cell(index));
    }

    /** Adds a column with a new cell. */
    public void add(Column column) {
        add(column, Cell.of(column.type()));
    }

    public void add(Column column, Cell cell) {
        columns.add(column);
        cells.add(cell);
    }

    public Row row() {
        return new Row(Schema.of(columns), cells, base.envelope());
    }

    /** A row's cell by its column's name, as the class that the caller knows it to have. */
    public static <C extends Cell> C cell(Row row, String name, Class<C> holder) {
        return holder.cast(row.cell(row.schema().indexOf(name)));
    }
}
