package dev.cannery.codegen.internal.emit;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeSpec;
import dev.cannery.api.data.Table;
import dev.cannery.codegen.internal.java.JavaNames;
import dev.cannery.codegen.internal.java.Literals;
import dev.cannery.codegen.internal.plan.Edge;
import dev.cannery.codegen.internal.plan.Plan;
import dev.cannery.codegen.internal.plan.Step;
import dev.cannery.codegen.internal.read.NodeKeys;
import dev.cannery.internal.graph.Node;
import dev.cannery.internal.graph.Operation;
import dev.cannery.internal.run.local.CompiledPipeline;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import javax.lang.model.element.Modifier;

/** Writes a plan as one class: its params, the wiring of its graph, and its stages as nested classes. */
public final class PipelineEmitter {
    private final Plan plan;
    private final ClassName name;
    private final TypeSpec.Builder type;
    private final JavaNames names =
            new JavaNames("graph", "run", "context", "bad", "wire", "name", "description", "params");
    private final Fusion fusion;
    private final Declarations declarations;
    private final GraphEmitter wiring = new GraphEmitter(names);
    private final Set<Fusion.FusedStage> emitted = new HashSet<>();

    public PipelineEmitter(Plan plan, ClassName name) {
        this.plan = plan;
        this.name = name;
        this.type = TypeSpec.classBuilder(name)
                .addModifiers(Modifier.PUBLIC, Modifier.FINAL)
                .superclass(CompiledPipeline.class);
        this.fusion = new Fusion(plan);
        this.declarations = new Declarations(type, names, plan.needsLineage());
    }

    public TypeSpec emit() {
        CodeBlock.Builder arguments = CodeBlock.builder()
                .add(
                        "$L,$W$L",
                        Literals.text(plan.name()),
                        Literals.text(plan.spec().description()));
        plan.spec().params().forEach(param -> arguments.add(",$W$L", Literals.of(param)));
        type.addMethod(MethodSpec.constructorBuilder()
                .addModifiers(Modifier.PUBLIC)
                .addCode("super($L);\n", arguments.build())
                .build());
        plan.spec().nodes().forEach(node -> node(node.keys()));
        plan.steps().forEach(this::step);
        plan.resyncs()
                .feeds()
                .forEach(feed -> wiring.node(CodeBlock.of("resyncs().feeds().add($L)", Literals.of(feed))));
        plan.resyncs()
                .holders()
                .forEach(holder -> wiring.node(CodeBlock.of("resyncs().holders().add($L)", Literals.of(holder))));
        wiring.addTo(type);
        return type.build();
    }

    private void node(NodeKeys keys) {
        CodeBlock.Builder call = CodeBlock.builder().add("node($L)", Literals.text(keys.name()));
        if (keys.onError() != Node.OnError.FAIL) {
            call.add(".onError($L)", Literals.of(keys.onError()));
        }
        keys.maxErrors()
                .ifPresent(bound -> call.add(
                        bound.endsWith("%")
                                ? CodeBlock.of(
                                        ".maxErrorPercent($L)", Literals.of(Double.valueOf(bound.replace("%", ""))))
                                : CodeBlock.of(".maxErrors($L)", Literals.of(Long.valueOf(bound)))));
        if (keys.minRows() > 0) {
            call.add(".minRows($L)", Literals.of(keys.minRows()));
        }
        wiring.node(call.build());
    }

    private void step(Step step) {
        CodeBlock node = Literals.text(step.node());
        Optional<Fusion.FusedStage> stage = fusion.stageOf(step);
        if (stage.isPresent()) {
            if (!emitted.contains(stage.get())) {
                stage(stage.get());
            }
        } else if (step instanceof Step.Read read) {
            wiring.vertex(
                    step.node(),
                    step.outputs(),
                    CodeBlock.of(
                            "source($L, $L,$W$L)",
                            node,
                            declarations.tables(step.outputs()),
                            declarations.runtime(read.source(), step.node())));
        } else if (step instanceof Step.Hosted hosted) {
            operation(hosted);
        } else if (step instanceof Step.Union) {
            Table table = step.outputs().get(0).table();
            wiring.vertex(
                    table.name() + " union",
                    step.outputs(),
                    CodeBlock.of("union($L,$W$L)", inputs(step), declarations.table(table, table.name())));
        } else if (step instanceof Step.Rejects) {
            wiring.vertex(step.node() + " rejects", step.outputs(), CodeBlock.of("rejects($L)", node));
        } else if (step instanceof Step.Write write) {
            wiring.sink(CodeBlock.of(
                    "sink($L, $L,$W$L)",
                    node,
                    wiring.flow(step.inputs().get(0)),
                    declarations.runtime(write.sink(), step.node())));
        }
    }

    private void stage(Fusion.FusedStage stage) {
        emitted.add(stage);
        List<String> nodes = stage.steps().stream().map(Step::node).distinct().toList();
        String stageName = names.type(nodes.get(0) + " stage");
        type.addType(
                new StageEmitter(plan, fusion, stage, declarations, name, new StageClass(stageName, names)).emit());
        List<Edge> outputs = fusion.outputs(stage);
        wiring.vertex(
                nodes.get(nodes.size() - 1),
                outputs,
                CodeBlock.of(
                        "stage($L, $L,$W$L,$W$N::new)",
                        Literals.of(nodes),
                        wiring.flow(stage.input()),
                        declarations.tables(outputs),
                        stageName));
    }

    private void operation(Step.Hosted step) {
        CodeBlock operation = CodeBlock.of(
                "new $T($L, $L,$W$L)",
                Operation.class,
                Literals.of(step.shape()),
                declarations.ports(step, name),
                declarations.runtime(step.runtime(), step.node()));
        List<Boolean> entering = step.inputs().stream()
                .map(flow -> !flow.node().equals(step.node()))
                .toList();
        wiring.vertex(
                step.node(),
                step.outputs(),
                CodeBlock.of(
                        "operation($L, $L,$W$L,$W$L,$W$L, $L)",
                        Literals.text(step.node()),
                        inputs(step),
                        declarations.tables(step.outputs()),
                        operation,
                        Literals.of(entering),
                        plan.leaves(step.node(), step.outputs().get(0))));
    }

    private CodeBlock inputs(Step step) {
        return Declarations.list(step.inputs().stream().map(wiring::flow));
    }
}
