package dev.cannery.codegen.internal.tools.trial;

import dev.cannery.api.data.Buffer;
import dev.cannery.api.data.Cell;
import dev.cannery.api.data.Column;
import dev.cannery.api.data.Row;
import dev.cannery.internal.run.Arguments;
import dev.cannery.internal.value.json.JsonWriter;
import dev.cannery.internal.value.text.TextValues;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Turns kept rows into text, with or without their secrets and sensitive values. */
record RowTexts(Arguments arguments, boolean masked) {
    private static final String MASK = "***";

    List<TrialResult.TextRow> of(List<Row> rows) {
        return rows.stream().map(this::of).toList();
    }

    private TrialResult.TextRow of(Row row) {
        List<@Nullable String> cells = new ArrayList<>();
        for (Column column : row.schema().columns()) {
            cells.add(of(column, row.cell(column)));
        }
        return new TrialResult.TextRow(
                row.envelope().kind(), arguments.hide(row.envelope().origin()), Collections.unmodifiableList(cells));
    }

    private @Nullable String of(Column column, Cell cell) {
        if (masked && column.sensitive()) {
            return MASK;
        } else if (cell.isNull()) {
            return null;
        } else if (!masked) {
            return TextValues.format(cell);
        } else if (!cell.type().kind().isNested()) {
            return arguments.hide(TextValues.format(cell));
        }
        Buffer json = new Buffer(64);
        new JsonWriter(cell.type(), true).write(cell, json);
        return arguments.hide(json.toString());
    }

    /** Reads a rejected row, which hides what it must already. */
    static TrialResult.BadRecord badRow(Row reject) {
        Map<String, @Nullable Object> values = reject.values();
        return new TrialResult.BadRecord(
                String.valueOf(values.get("origin")),
                Optional.ofNullable((String) values.get("field")),
                String.valueOf(values.get("message")),
                Objects.toString(values.get("row"), ""));
    }
}
