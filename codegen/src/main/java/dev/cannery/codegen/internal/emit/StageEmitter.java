package dev.cannery.codegen.internal.emit;

import static java.util.Objects.requireNonNull;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeSpec;
import dev.cannery.api.data.BadRowException;
import dev.cannery.api.data.Cell;
import dev.cannery.api.data.Column;
import dev.cannery.api.data.Envelope;
import dev.cannery.api.data.Row;
import dev.cannery.api.plan.Lineage;
import dev.cannery.codegen.internal.backend.Backend;
import dev.cannery.codegen.internal.backend.Literals;
import dev.cannery.codegen.internal.backend.Surroundings;
import dev.cannery.codegen.internal.model.Flow;
import dev.cannery.codegen.internal.model.Plan;
import dev.cannery.codegen.internal.model.Port;
import dev.cannery.codegen.internal.model.Step;
import dev.cannery.codegen.internal.plan.KindAware;
import dev.cannery.codegen.internal.tree.Statement;
import dev.cannery.codegen.internal.tree.Trees;
import dev.cannery.internal.change.OldRows;
import dev.cannery.internal.graph.Derivation;
import dev.cannery.internal.graph.StageContext;
import dev.cannery.internal.graph.Tally;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import javax.lang.model.element.Modifier;
import org.jspecify.annotations.Nullable;

/** Writes one stage as a class: a field for each cell that its code touches, and a method for each step. */
final class StageEmitter {
    private final Plan plan;
    private final Fusion fusion;
    private final Fusion.FusedStage stage;
    private final Declarations declarations;
    private final ClassName owner;
    private final StageClass type;

    private final IdentityHashMap<Step, String> methods = new IdentityHashMap<>();
    private final Map<Flow, Cells> cells = new HashMap<>();
    /** For each flow inside a node, the row as it entered that node, which is what a reject shows. */
    private final Map<Flow, CodeBlock> entered = new HashMap<>();

    private final Map<List<String>, CodeBlock> tallies = new HashMap<>();
    private final Map<Flow, CodeBlock> exits = new HashMap<>();
    private final CodeBlock envelope;

    /** A flow's row, and its cells by column. A carried column has the same {@link CellField} as before. */
    private record Cells(CodeBlock row, Map<String, CellField> byName) {}

    StageEmitter(
            Plan plan,
            Fusion fusion,
            Fusion.FusedStage stage,
            Declarations declarations,
            ClassName owner,
            StageClass type) {
        this.plan = plan;
        this.fusion = fusion;
        this.stage = stage;
        this.declarations = declarations;
        this.owner = owner;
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
    }

    TypeSpec emit() {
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
        type.add(MethodSpec.methodBuilder("run")
                .addAnnotation(Override.class)
                .addModifiers(Modifier.PUBLIC)
                .addStatement("$N()", methods.get(stage.steps().get(0)))
                .build());
        stage.steps().forEach(this::step);
        return type.build();
    }

    private void step(Step.Transforming step) {
        Flow input = step.inputs().get(0);
        boolean entering = !input.node().equals(step.node());
        CodeBlock witness = entering
                ? cells(input).row()
                : entered.getOrDefault(input, cells(input).row());
        step.outputs().forEach(flow -> entered.put(flow, witness));
        MethodSpec.Builder method =
                MethodSpec.methodBuilder(requireNonNull(methods.get(step))).addModifiers(Modifier.PRIVATE);
        if (entering) {
            method.addStatement("$L.in++", tally(step.node(), Plan.MAIN));
        }
        CodeBlock body = step instanceof Step.Compute compute ? compute(compute) : host((Step.Hosted) step);
        if (input.table().changes() && !(step.factory() instanceof KindAware)) {
            method.addCode(partialRowGuard(step));
        }
        if (step instanceof Step.Compute compute && compute.body() instanceof Statement.Emit) {
            method.addCode(body);
        } else {
            method.beginControlFlow("try")
                    .addCode(body)
                    .nextControlFlow("catch ($T bad)", BadRowException.class)
                    .addStatement("$L.reject($L, bad)", tally(step.node(), Plan.MAIN), witness)
                    .endControlFlow();
        }
        type.add(method.build());
    }

    /**
     * Deals with an old row that the source did not send whole. A step that can drop, multiply or move rows stops the
     * run. Any other does its work if what it reads was sent, and else passes the row on with its own columns empty.
     */
    private CodeBlock partialRowGuard(Step.Transforming step) {
        if (step.factory().lineage() != Lineage.ROW_PRESERVING) {
            return CodeBlock.of("$T.requireWhole($L, $L);\n", OldRows.class, envelope, Literals.text(step.node()));
        }
        Set<Column> reads = reads(step);
        if (reads.isEmpty()) {
            return CodeBlock.of("");
        }
        Map<String, CellField> inputs = cells(step.inputs().get(0)).byName();
        CodeBlock lacking = reads.stream()
                .map(column -> CodeBlock.of(
                        "$L.isNull()", requireNonNull(inputs.get(column.name())).read()))
                .collect(CodeBlock.joining("$W|| "));
        Port port = step.ports().get(0);
        MethodSpec.Builder bypass = MethodSpec.methodBuilder(type.names.member(methods.get(step) + " bypassed"))
                .addModifiers(Modifier.PRIVATE)
                .returns(boolean.class)
                .beginControlFlow("if ($L)", lacking);
        for (int i = 0; i < port.columns().size(); i++) {
            if (port.columns().get(i) instanceof Port.Computed) {
                bypass.addStatement("$L.cell($L).clear()", cells(port.flow()).row(), i);
            }
        }
        MethodSpec built = bypass.addCode(pass(step, port))
                .addStatement("return true")
                .endControlFlow()
                .addStatement("return false")
                .build();
        type.add(built);
        return CodeBlock.builder()
                .beginControlFlow("if ($L.isPartial() && $N())", envelope, built)
                .addStatement("return")
                .endControlFlow()
                .build();
    }

    /** The columns that a step reads; all of them for a runtime that does not say. */
    private static Set<Column> reads(Step.Transforming step) {
        if (step instanceof Step.Compute compute) {
            return Trees.reads(compute.body());
        }
        Set<Column> reads = new LinkedHashSet<>(step.conditions());
        for (Port.Provenance column : step.ports().get(0).columns()) {
            if (column instanceof Port.Computed computed) {
                reads.addAll(computed.from()
                        .orElse(step.inputs().get(0).table().schema().columns()));
            }
        }
        return reads;
    }

    private CodeBlock compute(Step.Compute step) {
        CodeBlock input = cells(step.input()).row();
        for (Port port : step.ports()) {
            define(
                    step,
                    port,
                    declarations
                            .derivation(step, port)
                            .map(method -> type.field(
                                    Row.class, "after " + methods.get(step), CodeBlock.of("$N($L)", method, input)))
                            .orElse(input));
        }
        return Backend.emit(step.body(), new StepSurroundings(step));
    }

    private CodeBlock host(Step.Hosted step) {
        List<String> callbacks = step.ports().stream()
                .map(port -> type.names.member(step.node() + " " + port.name() + " emitted"))
                .toList();
        CodeBlock hosted = type.field(
                StageContext.Hosted.class,
                step.node() + " plugin",
                CodeBlock.of(
                        "context.host($L, $L, $L,$W$L,$W$L)",
                        Literals.text(step.node()),
                        cells(step.inputs().get(0)).row(),
                        declarations.ports(step, owner),
                        declarations.maker(step.runtime(), step.node()),
                        callbacks.stream()
                                .map(name -> CodeBlock.of("this::$N", name))
                                .collect(CodeBlock.joining(", "))));
        for (int i = 0; i < callbacks.size(); i++) {
            Port port = step.ports().get(i);
            define(
                    step,
                    port,
                    type.field(Row.class, "after " + methods.get(step), CodeBlock.of("$L.output($L)", hosted, i)));
            type.add(MethodSpec.methodBuilder(callbacks.get(i))
                    .addModifiers(Modifier.PRIVATE)
                    .addCode(pass(step, port))
                    .build());
        }
        return CodeBlock.of("$L.process();\n", hosted);
    }

    /** Notes a port's cells, and joins it to whatever reads it from outside. */
    private void define(Step.Transforming step, Port port, CodeBlock row) {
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
    private CodeBlock pass(Step.Transforming step, Port port) {
        CodeBlock.Builder code = CodeBlock.builder();
        if (!port.name().equals(Plan.MAIN) || plan.leaves(step.node(), port.flow())) {
            code.addStatement("$L.out++", tally(step.node(), port.name()));
        }
        fusion.readersIn(stage, port.flow()).forEach(reader -> code.addStatement("$N()", methods.get(reader)));
        Optional.ofNullable(exits.get(port.flow())).ifPresent(exit -> code.addStatement("$L.run()", exit));
        return code.build();
    }

    private CodeBlock tally(String node, String output) {
        CodeBlock arguments = output.equals(Plan.MAIN)
                ? Literals.text(node)
                : CodeBlock.of("$L, $L", Literals.text(node), Literals.text(output));
        return tallies.computeIfAbsent(
                List.of(node, output),
                unused -> type.field(
                        Tally.class, node + " " + output + " rows", CodeBlock.of("context.tally($L)", arguments)));
    }

    private Cells cells(Flow flow) {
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

    private final class StepSurroundings implements Surroundings {
        private final Step.Compute step;

        StepSurroundings(Step.Compute step) {
            this.step = step;
        }

        @Override
        public CodeBlock input(Column column) {
            return requireNonNull(cells(step.input()).byName().get(column.name()))
                    .read();
        }

        @Override
        public CodeBlock output(Column column) {
            return requireNonNull(cells(step.ports().get(0).flow()).byName().get(column.name()))
                    .read();
        }

        @Override
        public CodeBlock envelope() {
            return envelope;
        }

        @Override
        public CodeBlock context() {
            return StageClass.CONTEXT;
        }

        @Override
        public CodeBlock emit(int output) {
            return pass(step, step.ports().get(output));
        }

        @Override
        public String name(String suggestion) {
            return type.names.member(suggestion);
        }

        @Override
        public void add(FieldSpec field) {
            type.add(field);
        }

        @Override
        public void add(MethodSpec method) {
            type.add(method);
        }
    }
}
