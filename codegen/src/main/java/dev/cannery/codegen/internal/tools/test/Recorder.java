package dev.cannery.codegen.internal.tools.test;

import dev.cannery.api.data.Column;
import dev.cannery.api.data.Kind;
import dev.cannery.api.data.RowKind;
import dev.cannery.api.data.Schema;
import dev.cannery.codegen.internal.problem.Problems;
import dev.cannery.codegen.internal.problem.SourceFile;
import dev.cannery.codegen.internal.read.yaml.Yaml;
import dev.cannery.codegen.internal.read.yaml.YamlParser;
import dev.cannery.codegen.internal.tools.edit.Data;
import dev.cannery.codegen.internal.tools.edit.YamlEditor;
import java.nio.file.Path;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes actual rows into a pipeline as the expected ones. It touches only the cells and rows that differ. */
final class Recorder {
    private final YamlEditor editor;

    Recorder(String text) {
        editor = new YamlEditor(text);
    }

    String text() {
        return editor.text();
    }

    void record(RowDiff comparison) {
        Expectation expectation = comparison.expectation();
        Schema schema = expectation.table().schema();
        if (expectation.rows().isEmpty()) {
            editor.set(
                    expectation.path(),
                    comparison.actual().stream()
                            .map(row -> written(row, schema.names(), schema))
                            .toList());
            return;
        }
        // A column that no row names, such as one made by a clock, stays out of new rows too.
        List<String> named = schema.names().stream()
                .filter(name -> expectation.rows().stream()
                        .anyMatch(row -> row.faulty() || row.cells().containsKey(name)))
                .toList();
        int shift = 0;
        for (RowDiff.Difference difference : comparison.differences()) {
            ComparedRow expected = difference.expected();
            ComparedRow actual = difference.actual();
            int index = difference.index() + shift;
            if (actual == null) {
                editor.remove(below(expectation.path(), index));
                shift--;
            } else if (expected == null) {
                editor.insert(expectation.path(), index, written(actual, named, schema));
                shift++;
            } else {
                change(below(expectation.path(), index), expected, actual, schema);
            }
        }
    }

    private void change(List<Object> path, ComparedRow expected, ComparedRow actual, Schema schema) {
        if (expected.faulty()) {
            editor.set(path, written(actual, schema.names(), schema));
        } else if (expected.kind() != actual.kind() || !(editor.get(path) instanceof Map)) {
            editor.set(path, written(actual, expected.cells().keySet(), schema));
        } else {
            expected.differences(actual)
                    .forEach(column -> editor.set(below(path, column), value(actual, column, schema)));
        }
    }

    private static Map<String, @Nullable Object> written(ComparedRow row, Collection<String> columns, Schema schema) {
        Map<String, @Nullable Object> values = new LinkedHashMap<>();
        if (row.kind() != RowKind.INSERT) {
            values.put(TestRowReader.KIND, row.kind().toString());
        }
        columns.forEach(column -> values.put(column, value(row, column, schema)));
        return values;
    }

    private static @Nullable Object value(ComparedRow row, String column, Schema schema) {
        String text = row.cells().get(column);
        Column declared = schema.find(column).orElseThrow();
        Kind kind = declared.type().kind();
        if (text == null || kind == Kind.STRING) {
            return text;
        }
        // JSON is YAML, but the very spelling of a json value counts, so that one stays text.
        boolean spelt = NestedColumns.any(declared, part -> part.type().kind() == Kind.JSON);
        Optional<Yaml> nested = kind.isNested() && !spelt
                ? YamlParser.parse(new SourceFile(Path.of(""), text), new Problems())
                : Optional.empty();
        return Data.unquoted(nested.isPresent() ? Data.of(nested.get()) : text);
    }

    private static List<Object> below(List<Object> path, Object step) {
        return Stream.concat(path.stream(), Stream.of(step)).toList();
    }
}
