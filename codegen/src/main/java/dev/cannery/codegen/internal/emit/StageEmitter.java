package dev.cannery.codegen.internal.emit;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeSpec;
import dev.cannery.api.data.BadRowException;
import dev.cannery.api.data.Row;
import dev.cannery.codegen.internal.emit.tree.TreeEmitter;
import dev.cannery.codegen.internal.java.Literals;
import dev.cannery.codegen.internal.plan.Edge;
import dev.cannery.codegen.internal.plan.KindAware;
import dev.cannery.codegen.internal.plan.Plan;
import dev.cannery.codegen.internal.plan.Port;
import dev.cannery.codegen.internal.plan.Step;
import dev.cannery.codegen.internal.plan.tree.Statement;
import dev.cannery.internal.graph.StageContext;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.lang.model.element.Modifier;

/** Writes one stage as a class: a method for each step, which calls the next. */
final class StageEmitter {
    private final Plan plan;
    private final Fusion.FusedStage stage;
    private final Declarations declarations;
    private final ClassName owner;
    private final StageClass type;
    private final StageWiring wiring;

    /** For each flow inside a node, the row as it entered that node, which is what a reject shows. */
    private final Map<Edge, CodeBlock> entered = new HashMap<>();

    StageEmitter(
            Plan plan,
            Fusion fusion,
            Fusion.FusedStage stage,
            Declarations declarations,
            ClassName owner,
            StageClass type) {
        this.plan = plan;
        this.stage = stage;
        this.declarations = declarations;
        this.owner = owner;
        this.type = type;
        this.wiring = new StageWiring(plan, fusion, stage, type);
    }

    TypeSpec emit() {
        type.add(MethodSpec.methodBuilder("run")
                .addAnnotation(Override.class)
                .addModifiers(Modifier.PUBLIC)
                .addStatement("$N()", wiring.method(stage.steps().get(0)))
                .build());
        stage.steps().forEach(this::step);
        return type.build();
    }

    private void step(Step.Transforming step) {
        Edge input = step.inputs().get(0);
        boolean entering = !input.node().equals(step.node());
        CodeBlock witness = entering ? wiring.row(input) : entered.getOrDefault(input, wiring.row(input));
        step.outputs().forEach(flow -> entered.put(flow, witness));
        MethodSpec.Builder method =
                MethodSpec.methodBuilder(wiring.method(step)).addModifiers(Modifier.PRIVATE);
        if (entering) {
            method.addStatement("$L.in++", wiring.counters(step.node(), Plan.MAIN));
        }
        CodeBlock body = step instanceof Step.Compute compute ? compute(compute) : host((Step.Hosted) step);
        if (input.table().changes() && !(step.factory() instanceof KindAware)) {
            method.addCode(PartialRows.guard(step, plan, wiring, type));
        }
        if (step instanceof Step.Compute compute && compute.body() instanceof Statement.Emit) {
            method.addCode(body);
        } else {
            method.beginControlFlow("try")
                    .addCode(body)
                    .nextControlFlow("catch ($T bad)", BadRowException.class)
                    .addStatement("$L.reject($L, bad)", wiring.counters(step.node(), Plan.MAIN), witness)
                    .endControlFlow();
        }
        type.add(method.build());
    }

    private CodeBlock compute(Step.Compute step) {
        CodeBlock input = wiring.row(step.input());
        for (Port port : step.ports()) {
            wiring.define(
                    step,
                    port,
                    declarations
                            .derivation(step, port)
                            .map(method -> type.field(
                                    Row.class, "after " + wiring.method(step), CodeBlock.of("$N($L)", method, input)))
                            .orElse(input));
        }
        return TreeEmitter.emit(step.body(), new StepScope(step, wiring, type));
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
                        wiring.row(step.inputs().get(0)),
                        declarations.ports(step, owner),
                        declarations.maker(step.runtime(), step.node()),
                        callbacks.stream()
                                .map(name -> CodeBlock.of("this::$N", name))
                                .collect(CodeBlock.joining(", "))));
        for (int i = 0; i < callbacks.size(); i++) {
            Port port = step.ports().get(i);
            wiring.define(
                    step,
                    port,
                    type.field(Row.class, "after " + wiring.method(step), CodeBlock.of("$L.output($L)", hosted, i)));
            type.add(MethodSpec.methodBuilder(callbacks.get(i))
                    .addModifiers(Modifier.PRIVATE)
                    .addCode(wiring.pass(step, port))
                    .build());
        }
        return CodeBlock.of("$L.process();\n", hosted);
    }
}
