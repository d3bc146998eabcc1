package dev.cannery.codegen.internal.emit;

import static java.util.Objects.requireNonNull;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import dev.cannery.api.data.Cell;
import dev.cannery.api.data.Column;
import dev.cannery.api.data.Row;
import dev.cannery.api.data.Schema;
import dev.cannery.codegen.internal.java.Literals;
import dev.cannery.codegen.internal.plan.Edge;
import dev.cannery.codegen.internal.plan.Port;
import dev.cannery.codegen.internal.plan.Step;
import dev.cannery.internal.graph.Derivation;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import javax.lang.model.element.Modifier;
import org.jspecify.annotations.Nullable;

/**
 * The cells and rows of one stage. A column keeps its cell whatever it is called, so a rename or a drop leaves no code. A cell
 * gets a field when code first touches it, and a {@link Row} is put together only where one leaves the stage or may be rejected.
 */
final class StageRows {
    private final StageClass type;
    private final Map<Edge, Layout> layouts = new HashMap<>();
    private final Map<Edge, CodeBlock> rows = new HashMap<>();

    /** Where an edge's columns are: each in the nearest row above that is given whole, or in a cell of the stage's own. */
    private record Layout(Edge base, Map<String, CellField> cells) {}

    StageRows(StageClass type) {
        this.type = type;
    }

    /** Notes an edge whose rows arrive whole: the stage's input, or a plugin's output. */
    void given(Edge edge, String words, CodeBlock value) {
        CodeBlock row = type.field(Row.class, words, value);
        Map<String, CellField> cells = new HashMap<>();
        edge.table().schema().columns().forEach(column -> cells.put(column.name(), new CellField(row, column)));
        layouts.put(edge, new Layout(edge, cells));
        rows.put(edge, row);
    }

    /** Notes the outputs of a compiled step, which all see the same cell for a column that it adds. */
    void computed(Step.Compute step) {
        Layout before = layout(step.input());
        Map<String, CellField> added = new HashMap<>();
        for (Port port : step.ports()) {
            Map<String, CellField> cells = new HashMap<>();
            for (int i = 0; i < port.columns().size(); i++) {
                Column column = port.edge().table().schema().column(i);
                cells.put(
                        column.name(),
                        port.columns().get(i) instanceof Port.Carried carried
                                ? requireNonNull(before.cells().get(carried.from()))
                                : added.computeIfAbsent(column.name(), unused -> new CellField(null, column)));
            }
            layouts.put(port.edge(), new Layout(before.base(), cells));
        }
    }

    CodeBlock cell(Edge edge, Column column) {
        return field(edge, column).read();
    }

    CodeBlock row(Edge edge) {
        CodeBlock row = rows.get(edge);
        if (row == null) {
            row = derive(edge);
            rows.put(edge, row);
        }
        return row;
    }

    private CodeBlock derive(Edge edge) {
        Edge base = layout(edge).base();
        Schema schema = edge.table().schema();
        List<Optional<String>> inBase = schema.columns().stream()
                .map(column -> field(edge, column).nameInBase())
                .toList();
        return DerivationCode.of(
                        row(base), base.table().schema(), schema, inBase, column -> Optional.of(cell(edge, column)))
                .map(body -> {
                    String method = type.name("derive " + edge.node() + " row");
                    type.addSetUp(MethodSpec.methodBuilder(method)
                            .addModifiers(Modifier.PRIVATE)
                            .returns(Row.class)
                            .addCode(body)
                            .build());
                    return type.field(Row.class, edge.node() + " row", CodeBlock.of("$N()", method));
                })
                .orElse(row(base));
    }

    private CellField field(Edge edge, Column column) {
        return requireNonNull(layout(edge).cells().get(column.name()), column.name());
    }

    private Layout layout(Edge edge) {
        return requireNonNull(layouts.get(edge));
    }

    private final class CellField {
        /** The row that has the cell, or null if the stage makes it. */
        private final @Nullable CodeBlock row;

        private final Column column;
        private @Nullable CodeBlock field;

        CellField(@Nullable CodeBlock row, Column column) {
            this.row = row;
            this.column = column;
        }

        Optional<String> nameInBase() {
            return row == null ? Optional.empty() : Optional.of(column.name());
        }

        CodeBlock read() {
            if (field == null) {
                Class<?> holder = Cell.of(column.type()).getClass();
                CodeBlock cell = row == null
                        ? CodeBlock.of("($T) $T.of($L)", holder, Cell.class, Literals.of(column.type()))
                        : CodeBlock.of(
                                "$T.cell($L, $L, $T.class)",
                                Derivation.class,
                                row,
                                Literals.text(column.name()),
                                holder);
                field = type.field(holder, column.name().toLowerCase(Locale.ROOT), cell);
            }
            return field;
        }
    }
}
