package dev.cannery.codegen.internal.tools.test;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.github.difflib.DiffUtils;
import com.github.difflib.patch.AbstractDelta;
import dev.cannery.api.data.Column;
import dev.cannery.api.data.Kind;
import dev.cannery.api.data.RowKind;
import dev.cannery.api.data.Schema;
import dev.cannery.codegen.internal.read.yaml.Quotes;
import dev.cannery.codegen.internal.tools.trial.TrialResult;
import dev.cannery.codegen.internal.tools.trial.TrialResult.TableRows;
import dev.cannery.codegen.internal.tools.trial.TrialResult.TextRow;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Expected rows beside actual ones. They are aligned as a diff aligns lines, so one lost row is one difference.
 *
 * @param differences in the order of the rows
 */
record RowDiff(Expectation expectation, List<ComparedRow> actual, List<Difference> differences) {
    private static final int MOST_SHOWN = 20;

    /**
     * A row that is changed, missing, or one too many.
     *
     * @param index its place among the expected rows
     * @param number its place among the actual rows, from 1
     */
    record Difference(
            int index,
            int number,
            @Nullable ComparedRow expected,
            @Nullable ComparedRow actual) {}

    static RowDiff of(Expectation expectation, TrialResult result) {
        List<ComparedRow> actual = new ArrayList<>();
        for (TableRows table : result.node(expectation.node()).at(expectation.output())) {
            if (table.table().name().equals(expectation.table().name())) {
                table.rows().forEach(row -> actual.add(line(table.table().schema(), row)));
            }
        }
        List<Difference> differences = new ArrayList<>();
        for (AbstractDelta<ComparedRow> delta :
                DiffUtils.diff(expectation.rows(), actual, ComparedRow::matches).getDeltas()) {
            List<ComparedRow> expected = delta.getSource().getLines();
            List<ComparedRow> got = delta.getTarget().getLines();
            for (int i = 0; i < Math.max(expected.size(), got.size()); i++) {
                differences.add(new Difference(
                        delta.getSource().getPosition() + Math.min(i, expected.size()),
                        delta.getTarget().getPosition() + i + 1,
                        i < expected.size() ? expected.get(i) : null,
                        i < got.size() ? got.get(i) : null));
            }
        }
        return new RowDiff(expectation, actual, differences);
    }

    private static ComparedRow line(Schema schema, TextRow row) {
        Map<String, @Nullable String> cells = new LinkedHashMap<>();
        for (int i = 0; i < schema.size(); i++) {
            cells.put(schema.column(i).name(), row.cells().get(i));
        }
        return new ComparedRow(row.kind(), cells, row.origin(), false);
    }

    boolean holds() {
        return differences.isEmpty() && expectation.form() != Expectation.Form.BLANK;
    }

    /** A line for each difference, which starts with the place to look at. */
    List<String> describe() {
        if (expectation.form() == Expectation.Form.BLANK) {
            return List.of(expectation.position() + ": " + expectation.label()
                    + ": no rows are written yet; mvn transform:test -Dtransform.record writes them");
        }
        List<String> lines = new ArrayList<>();
        differences.stream().limit(MOST_SHOWN).forEach(difference -> describe(difference, lines));
        if (differences.size() > MOST_SHOWN) {
            lines.add(expectation.label() + ": " + (differences.size() - MOST_SHOWN) + " more rows differ");
        }
        return lines;
    }

    private void describe(Difference difference, List<String> lines) {
        ComparedRow expected = difference.expected();
        ComparedRow got = difference.actual();
        String place = (expected == null ? expectation.position() : expected.place()) + ": " + expectation.label();
        if (expected != null && got != null) {
            String row = place + ", row " + difference.number();
            if (expected.kind() != got.kind()) {
                lines.add(row + ": expected " + expected.kind() + ", but got " + got.kind());
            }
            for (String column : expected.differences(got)) {
                lines.add(row + ", column '" + column + "': expected " + show(expected, column) + ", but got "
                        + show(got, column));
            }
        } else if (expected != null) {
            lines.add(place + ": this row is missing: " + show(expected));
        } else if (got != null) {
            lines.add(place + ", row " + difference.number() + ", from " + got.place() + ", is not expected: "
                    + show(got));
        }
    }

    private String show(ComparedRow row) {
        return (row.kind() == RowKind.INSERT ? "" : row.kind() + " ")
                + row.cells().keySet().stream()
                        .map(column -> column + ": " + show(row, column))
                        .collect(joining(", ", "{", "}"));
    }

    private String show(ComparedRow row, String name) {
        Optional<Column> column = expectation.table().schema().find(name);
        String text = row.cells().get(name);
        if (column.filter(one -> NestedColumns.any(one, Column::sensitive)).isPresent()) {
            return "***";
        }
        boolean quoted = text != null
                && column.filter(one -> one.type().kind() == Kind.STRING).isPresent();
        return quoted ? Quotes.doubled(requireNonNull(text)) : String.valueOf(text);
    }
}
