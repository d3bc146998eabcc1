package dev.cannery.internal.transform;

import dev.cannery.api.data.Column;
import dev.cannery.api.data.Row;
import dev.cannery.api.data.TextCell;
import dev.cannery.api.data.Type;
import dev.cannery.internal.value.Cells;
import dev.cannery.internal.value.TextBuilder;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The text cells that transforms work with. */
final class TextCells {
    private TextCells() {}

    static TextCell[] of(Row row, List<Column> columns) {
        TextCell[] cells = new TextCell[columns.size()];
        for (int i = 0; i < cells.length; i++) {
            cells[i] = row.cell(columns.get(i), TextCell.class);
        }
        return cells;
    }

    static TextCell holding(@Nullable String text) {
        return (TextCell) Cells.holding(Type.STRING, text);
    }

    /** A builder for each of so many cells. */
    static TextBuilder[] builders(int count) {
        TextBuilder[] builders = new TextBuilder[count];
        for (int i = 0; i < count; i++) {
            builders[i] = new TextBuilder();
        }
        return builders;
    }
}
