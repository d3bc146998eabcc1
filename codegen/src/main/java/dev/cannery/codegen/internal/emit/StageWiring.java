package dev.cannery.codegen.internal.emit;

import static java.util.Objects.requireNonNull;

import com.palantir.javapoet.CodeBlock;
import dev.cannery.api.data.Cell;
import dev.cannery.api.data.Column;
import dev.cannery.api.data.Envelope;
import dev.cannery.api.data.Row;
import dev.cannery.codegen.internal.java.Literals;
import dev.cannery.codegen.internal.plan.Edge;
import dev.cannery.codegen.internal.plan.Plan;
import dev.cannery.codegen.internal.plan.Port;
import dev.cannery.codegen.internal.plan.Step;
import dev.cannery.internal.graph.Counters;
import dev.cannery.internal.graph.Derivation;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What joins the steps of one stage: their rows and cells, their counts, and the calls from each to the next. */
final class StageWiring {
    private final Plan plan;
    private final Fusion fusion;
    private final Fusion.FusedStage stage;
    private final StageClass type;
    private final CodeBlock envelope;

    private final IdentityHashMap<Step, String> methods = new IdentityHashMap<>();
    private final Map<Edge, Cells> cells = new HashMap<>();
    private final Map<List<String>, CodeBlock> counters = new HashMap<>();
    private final Map<Edge, CodeBlock> exits = new HashMap<>();

    /** A flow's row, and its cells by column. A carried column has the same {@link CellField} as before. */
    private record Cells(CodeBlock row, Map<String, CellField> byName) {}

    StageWiring(Plan plan, Fusion fusion, Fusion.FusedStage stage, StageClass type) {
        this.plan = plan;
        this.fusion = fusion;
        this.stage = stage;
        this.type = type;
        CodeBlock input = type.field(Row.class, "input row", CodeBlock.of("context.input()"));
        Map<String, CellField> byName = new HashMap<>();
        stage.input()
                .table()
                .schema()
                .columns()
                .forEach(column -> byName.put(column.name(), new CellField(input, column)));
        cells.put(stage.input(), new Cells(input, byName));
        envelope = type.field(Envelope.class, "envelope", CodeBlock.of("$L.envelope()", input));
        for (Step.Transforming step : stage.steps()) {
            boolean alone = stage.steps().stream()
                            .filter(other -> other.node().equals(step.node()))
                            .count()
                    == 1;
            methods.put(
                    step,
                    type.names.member(
                            alone
                                    ? step.node()
                                    : step.node() + " " + step.factory().key()));
        }
    }

    /** The name of a step's method. */
    String method(Step step) {
        return requireNonNull(methods.get(step));
    }

    CodeBlock envelope() {
        return envelope;
    }

    CodeBlock row(Edge flow) {
        return cells(flow).row();
    }

    CodeBlock cell(Edge flow, Column column) {
        return requireNonNull(cells(flow).byName().get(column.name())).read();
    }

    /** Notes a port's cells, and joins it to whatever reads it from outside. */
    void define(Step.Transforming step, Port port, CodeBlock row) {
        Map<String, CellField> before = cells(step.inputs().get(0)).byName();
        Map<String, CellField> after = new HashMap<>();
        for (int i = 0; i < port.columns().size(); i++) {
            Column column = port.flow().table().schema().column(i);
            after.put(
                    column.name(),
                    port.columns().get(i) instanceof Port.Carried carried
                            ? requireNonNull(before.get(carried.from()))
                            : new CellField(row, column));
        }
        cells.put(port.flow(), new Cells(row, after));
        int exit = fusion.outputs(stage).indexOf(port.flow());
        if (exit >= 0) {
            exits.put(
                    port.flow(),
                    type.field(
                            Runnable.class,
                            step.node() + " " + port.name() + " output",
                            CodeBlock.of("context.output($L, $L)", exit, row)));
        }
    }

    /** The statements that count a row at a port and call all that reads it. */
    CodeBlock pass(Step.Transforming step, Port port) {
        CodeBlock.Builder code = CodeBlock.builder();
        if (!port.name().equals(Plan.MAIN) || plan.leaves(step.node(), port.flow())) {
            code.addStatement("$L.out++", counters(step.node(), port.name()));
        }
        fusion.readersIn(stage, port.flow()).forEach(reader -> code.addStatement("$N()", method(reader)));
        Optional.ofNullable(exits.get(port.flow())).ifPresent(exit -> code.addStatement("$L.run()", exit));
        return code.build();
    }

    CodeBlock counters(String node, String output) {
        CodeBlock arguments = output.equals(Plan.MAIN)
                ? Literals.text(node)
                : CodeBlock.of("$L, $L", Literals.text(node), Literals.text(output));
        return counters.computeIfAbsent(
                List.of(node, output),
                unused -> type.field(
                        Counters.class,
                        node + " " + output + " rows",
                        CodeBlock.of("context.counters($L)", arguments)));
    }

    private Cells cells(Edge flow) {
        return requireNonNull(cells.get(flow));
    }

    /** A cell, which gets a field when code first needs it. */
    private final class CellField {
        private final CodeBlock row;
        private final Column column;
        private @Nullable CodeBlock field;

        CellField(CodeBlock row, Column column) {
            this.row = row;
            this.column = column;
        }

        CodeBlock read() {
            if (field == null) {
                Class<?> holder = Cell.of(column.type()).getClass();
                field = type.field(
                        holder,
                        column.name().toLowerCase(Locale.ROOT),
                        CodeBlock.of(
                                "$T.cell($L, $L, $T.class)",
                                Derivation.class,
                                row,
                                Literals.text(column.name()),
                                holder));
            }
            return field;
        }
    }
}
