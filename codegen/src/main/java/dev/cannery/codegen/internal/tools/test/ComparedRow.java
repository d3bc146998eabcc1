package dev.cannery.codegen.internal.tools.test;

import dev.cannery.api.data.Cell;
import dev.cannery.api.data.Row;
import dev.cannery.api.data.RowKind;
import dev.cannery.internal.value.text.TextValues;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A row to compare. Each value was read as its column's type and written again, so equal text is an equal value.
 *
 * @param cells by column; an expected row has only those that it names
 * @param place where an expected row is written, or an actual row's origin
 * @param faulty whether it was written with a mistake, and so matches nothing
 */
record ComparedRow(RowKind kind, Map<String, @Nullable String> cells, String place, boolean faulty) {
    static ComparedRow of(Row row, Collection<String> columns, String place, boolean faulty) {
        Map<String, @Nullable String> cells = new LinkedHashMap<>();
        for (String name : columns) {
            Cell cell = row.cell(row.schema().indexOf(name));
            cells.put(name, cell.isNull() ? null : TextValues.format(cell));
        }
        return new ComparedRow(row.envelope().kind(), cells, place, faulty);
    }

    /** The columns that both rows have, and in which they differ. */
    List<String> differences(ComparedRow other) {
        return cells.keySet().stream()
                .filter(name ->
                        other.cells.containsKey(name) && !Objects.equals(cells.get(name), other.cells.get(name)))
                .toList();
    }

    boolean matches(ComparedRow other) {
        return !faulty
                && !other.faulty
                && kind == other.kind
                && differences(other).isEmpty();
    }
}
