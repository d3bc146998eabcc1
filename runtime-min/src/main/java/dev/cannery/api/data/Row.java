package dev.cannery.api.data;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One {@link Cell} per column, and an {@link Envelope}. A row is not a value but a place: every row of a table passes
 * through the same cells, so take the cells you need once, in your constructor, and read them on each call.
 *
 * <p>Rows share cells. A column that a node passes on is the same cell before and after it, which is why renaming,
 * dropping and reordering cost nothing. Only the node that adds a column may write its cell.
 */
public final class Row {
    private final Schema schema;
    private final Cell[] cells;
    private final Envelope envelope;

    /** A row with cells and an envelope of its own. */
    public Row(Schema schema) {
        this.schema = schema;
        this.cells = new Cell[schema.size()];
        this.envelope = new Envelope();
        for (int i = 0; i < cells.length; i++) {
            cells[i] = Cell.of(schema.column(i).type());
        }
    }

    /** A row over cells that exist already. */
    public Row(Schema schema, List<Cell> cells, Envelope envelope) {
        if (cells.size() != schema.size()) {
            throw new IllegalArgumentException(cells.size() + " cells for " + schema.size() + " columns");
        }
        this.schema = schema;
        this.cells = cells.toArray(new Cell[0]);
        this.envelope = envelope;
    }

    public Schema schema() {
        return schema;
    }

    public Envelope envelope() {
        return envelope;
    }

    public int size() {
        return cells.length;
    }

    public Cell cell(int index) {
        return cells[index];
    }

    public Cell cell(Column column) {
        int index = schema.indexOf(column.name());
        if (index < 0) {
            throw new IllegalArgumentException("no column '" + column.name() + "' among " + schema.names());
        }
        return cells[index];
    }

    /** A column's cell as the class that holds its type: {@code row.cell(email, TextCell.class)}. */
    public <C extends Cell> C cell(Column column, Class<C> holder) {
        Cell cell = cell(column);
        if (!holder.isInstance(cell)) {
            throw new IllegalArgumentException("column " + column + " is held by "
                    + cell.getClass().getSimpleName() + ", not " + holder.getSimpleName());
        }
        return holder.cast(cell);
    }

    /** Empties every cell. */
    public void clear() {
        for (Cell cell : cells) {
            cell.clear();
        }
    }

    /** Takes a copy of the values and the envelope of a row with the same column types. */
    public void copyFrom(Row other) {
        for (int i = 0; i < cells.length; i++) {
            cells[i].copyFrom(other.cells[i]);
        }
        envelope.copyFrom(other.envelope);
    }

    /** The current values by column, as {@link Cell#value()} gives them. */
    public Map<String, @Nullable Object> values() {
        Map<String, @Nullable Object> values = new LinkedHashMap<>();
        for (int i = 0; i < cells.length; i++) {
            values.put(schema.column(i).name(), cells[i].value());
        }
        return values;
    }

    @Override
    public String toString() {
        return values().toString();
    }
}
