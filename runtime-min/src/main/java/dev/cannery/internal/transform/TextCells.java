package dev.cannery.internal.transform;

import dev.cannery.api.data.Column;
import dev.cannery.api.data.Row;
import dev.cannery.api.data.TextCell;
import java.util.List;

/** Takes several text cells of a row at once. */
final class TextCells {
    private TextCells() {}

    static TextCell[] of(Row row, List<Column> columns) {
        TextCell[] cells = new TextCell[columns.size()];
        for (int i = 0; i < cells.length; i++) {
            cells[i] = row.cell(columns.get(i), TextCell.class);
        }
        return cells;
    }
}
