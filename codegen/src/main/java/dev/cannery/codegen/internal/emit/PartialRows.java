package dev.cannery.codegen.internal.emit;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import dev.cannery.api.data.Column;
import dev.cannery.codegen.internal.java.Literals;
import dev.cannery.codegen.internal.plan.Plan;
import dev.cannery.codegen.internal.plan.Port;
import dev.cannery.codegen.internal.plan.Step;
import dev.cannery.codegen.internal.plan.tree.Trees;
import dev.cannery.internal.transform.OldRows;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import javax.lang.model.element.Modifier;

/** Writes what a step does with an old row that the source did not send whole. */
final class PartialRows {
    private PartialRows() {}

    /**
     * The code that comes before a step's own. A step that can drop, multiply or move rows stops the run, unless the row
     * is a delete that {@linkplain DeletesByKey needs no judging}. Any other does its work if what it reads was sent, and
     * else passes the row on with its own columns empty.
     */
    static CodeBlock guard(Step.Transforming step, Plan plan, StageWiring wiring, StageClass type) {
        if (!step.refusesPartialRows()) {
            return bypassIfLacking(step, step.ports().subList(0, 1), wiring, type);
        }
        CodeBlock arguments = CodeBlock.of("$L, $L", wiring.envelope(), Literals.text(step.node()));
        if (!DeletesByKey.pass(step, plan)) {
            return CodeBlock.of("$T.requireWhole($L);\n", OldRows.class, arguments);
        }
        return CodeBlock.builder()
                .addStatement("$T.requireWholeUnlessDelete($L)", OldRows.class, arguments)
                .add(bypassIfLacking(step, step.ports(), wiring, type))
                .build();
    }

    private static CodeBlock bypassIfLacking(
            Step.Transforming step, List<Port> ports, StageWiring wiring, StageClass type) {
        Set<Column> reads = reads(step);
        if (reads.isEmpty()) {
            return CodeBlock.of("");
        }
        CodeBlock lacking = reads.stream()
                .map(column ->
                        CodeBlock.of("$L.isNull()", wiring.cell(step.inputs().get(0), column)))
                .collect(CodeBlock.joining("$W|| "));
        MethodSpec.Builder bypass = MethodSpec.methodBuilder(type.names.member(wiring.method(step) + " bypassed"))
                .addModifiers(Modifier.PRIVATE)
                .returns(boolean.class)
                .beginControlFlow("if ($L)", lacking);
        for (Port port : ports) {
            for (int i = 0; i < port.columns().size(); i++) {
                if (port.columns().get(i) instanceof Port.Computed) {
                    bypass.addStatement("$L.cell($L).clear()", wiring.row(port.flow()), i);
                }
            }
            bypass.addCode(wiring.pass(step, port));
        }
        MethodSpec built = bypass.addStatement("return true")
                .endControlFlow()
                .addStatement("return false")
                .build();
        type.add(built);
        return CodeBlock.builder()
                .beginControlFlow("if ($L.isPartial() && $N())", wiring.envelope(), built)
                .addStatement("return")
                .endControlFlow()
                .build();
    }

    /** The columns that a step reads; all of them for a runtime that does not say. */
    private static Set<Column> reads(Step.Transforming step) {
        if (step instanceof Step.Compute compute) {
            return Trees.reads(compute.body());
        } else if (step.refusesPartialRows()) {
            return new LinkedHashSet<>(step.inputs().get(0).table().schema().columns());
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
}
