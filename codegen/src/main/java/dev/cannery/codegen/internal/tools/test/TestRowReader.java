package dev.cannery.codegen.internal.tools.test;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.TextNode;
import dev.cannery.api.data.BadRowException;
import dev.cannery.api.data.Cell;
import dev.cannery.api.data.Column;
import dev.cannery.api.data.Kind;
import dev.cannery.api.data.Row;
import dev.cannery.api.data.RowKind;
import dev.cannery.api.data.Schema;
import dev.cannery.api.data.Table;
import dev.cannery.api.data.Type;
import dev.cannery.codegen.internal.problem.Hints;
import dev.cannery.codegen.internal.problem.Problems;
import dev.cannery.codegen.internal.read.yaml.Yaml;
import dev.cannery.internal.value.text.TextValues;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads rows that are written in a test, and reports each mistake where it stands. */
final class TestRowReader {
    /** The key of a row's kind. */
    static final String KIND = "$kind";

    private static final Pattern JSON_LITERAL = Pattern.compile("true|false|-?(0|[1-9]\\d*)(\\.\\d+)?([eE][-+]?\\d+)?");

    private final Table table;
    private final Problems problems;

    TestRowReader(Table table, Problems problems) {
        this.table = table;
        this.problems = problems;
    }

    /** Rows to feed in. A column that is left out is null, and an old row that lacks one was not sent whole. */
    List<Row> given(Yaml.Sequence written) {
        List<Row> rows = new ArrayList<>();
        for (Yaml item : written.items()) {
            int mark = problems.mark();
            Row row = new Row(table.schema());
            List<String> named = fill(row, item);
            row.envelope().setPartial(row.envelope().kind().isOld() && named.size() < row.size());
            for (Column column : table.schema().columns()) {
                boolean lacking =
                        !named.contains(column.name()) && !column.type().isNullable();
                if (lacking && !row.envelope().isPartial() && problems.mark() == mark) {
                    problems.error(
                            item.position(),
                            "this row lacks column '" + column.name() + "', which is " + column.type(),
                            "give it a value");
                }
            }
            rows.add(row);
        }
        checkUpdates(rows, written);
        return rows;
    }

    private void checkUpdates(List<Row> rows, Yaml.Sequence written) {
        for (int i = 0; i <= rows.size(); i++) {
            boolean follows = i > 0 && rows.get(i - 1).envelope().kind() == RowKind.UPDATE_BEFORE;
            if (follows != (i < rows.size() && rows.get(i).envelope().kind() == RowKind.UPDATE_AFTER)) {
                problems.error(
                        written.items().get(follows ? i - 1 : i).position(),
                        "this is half an update",
                        "write an update_before row, and right after it an update_after row");
            }
        }
    }

    List<ComparedRow> expected(Yaml.Sequence written) {
        List<ComparedRow> lines = new ArrayList<>();
        for (Yaml item : written.items()) {
            int mark = problems.mark();
            Row row = new Row(table.schema());
            List<String> named = fill(row, item);
            lines.add(ComparedRow.of(row, named, item.position().toString(), problems.mark() > mark));
        }
        return lines;
    }

    /** Gives the columns that the row names. */
    private List<String> fill(Row row, Yaml written) {
        List<String> columns = table.schema().names();
        List<String> named = new ArrayList<>();
        if (written instanceof Yaml.Mapping mapping) {
            for (Yaml.Entry entry : mapping.entries()) {
                String name = entry.key().text();
                if (columns.contains(name)) {
                    named.add(name);
                    fill(name, row.cell(table.schema().indexOf(name)), entry.value());
                } else if (name.equals(KIND)) {
                    kind(entry.value()).ifPresent(row.envelope()::setKind);
                } else {
                    problems.error(
                            entry.key().position(),
                            "table '" + table.name() + "' has no column '" + name + "' here",
                            Hints.choices(name, "columns", columns));
                }
            }
        } else if (written instanceof Yaml.Sequence list && list.items().size() == columns.size()) {
            named.addAll(columns);
            IntStream.range(0, row.size())
                    .forEach(i -> fill(columns.get(i), row.cell(i), list.items().get(i)));
        } else {
            problems.error(
                    written.position(),
                    "a row is a mapping by column, or a list of " + columns.size() + " values",
                    Hints.list("columns", columns));
        }
        return named;
    }

    private Optional<RowKind> kind(Yaml written) {
        String text = written instanceof Yaml.Scalar scalar ? scalar.text() : "";
        Optional<RowKind> kind = Stream.of(RowKind.values())
                .filter(one -> one.toString().equals(text))
                .findFirst();
        if (kind.isEmpty()) {
            problems.error(
                    written.position(),
                    KIND + " cannot be " + written.describe(),
                    Hints.choices(
                            text,
                            "kinds",
                            Stream.of(RowKind.values()).map(RowKind::toString).toList()));
        } else if (kind.get() != RowKind.INSERT && !table.changes()) {
            problems.error(
                    written.position(),
                    "table '" + table.name() + "' is no change stream here",
                    "its rows are all inserts");
            return Optional.empty();
        }
        return kind;
    }

    private void fill(String column, Cell cell, Yaml value) {
        try {
            if (value instanceof Yaml.Scalar scalar) {
                if (scalar.isNull()) {
                    cell.setNull();
                } else {
                    TextValues.parse(scalar.text(), cell);
                }
            } else if (cell.type().kind().isNested()) {
                checkFields(cell.type(), value);
                TextValues.parse(json(value), cell);
            } else {
                throw new BadRowException("expected " + cell.type());
            }
        } catch (BadRowException e) {
            cell.clear();
            problems.error(
                    value.position(),
                    "column '" + e.in(column).field() + "' cannot be " + value.describe() + ": " + e.reason(),
                    "the column is of type " + cell.type());
        }
    }

    /** A file's reader would pass over a misspelt field, and the test would then see a null. */
    private void checkFields(Type type, Yaml value) {
        if (type.kind() == Kind.ARRAY && value instanceof Yaml.Sequence list) {
            list.items().forEach(item -> checkFields(type.element(), item));
        } else if (type.kind() == Kind.MAP && value instanceof Yaml.Mapping map) {
            map.entries().forEach(entry -> checkFields(type.value(), entry.value()));
        } else if (type.kind() == Kind.STRUCT && value instanceof Yaml.Mapping struct) {
            Schema fields = Schema.of(type.fields());
            for (Yaml.Entry entry : struct.entries()) {
                String name = entry.key().text();
                fields.find(name)
                        .ifPresentOrElse(
                                field -> checkFields(field.type(), entry.value()),
                                () -> problems.error(
                                        entry.key().position(),
                                        "this struct has no field '" + name + "'",
                                        Hints.choices(name, "fields", fields.names())));
            }
        }
    }

    /** Numbers stay as they were written, so that no digit is lost on the way. */
    private static String json(Yaml value) {
        if (value instanceof Yaml.Mapping mapping) {
            return mapping.entries().stream()
                    .map(entry -> TextNode.valueOf(entry.key().text()) + ":" + json(entry.value()))
                    .collect(joining(",", "{", "}"));
        } else if (value instanceof Yaml.Sequence list) {
            return list.items().stream().map(TestRowReader::json).collect(joining(",", "[", "]"));
        }
        Yaml.Scalar scalar = (Yaml.Scalar) value;
        boolean literal = scalar.style() == Yaml.Style.PLAIN
                && JSON_LITERAL.matcher(scalar.text()).matches();
        return scalar.isNull()
                ? "null"
                : literal ? scalar.text() : TextNode.valueOf(scalar.text()).toString();
    }
}
