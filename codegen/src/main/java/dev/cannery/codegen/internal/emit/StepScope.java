package dev.cannery.codegen.internal.emit;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import dev.cannery.api.data.Column;
import dev.cannery.codegen.internal.emit.tree.StageScope;
import dev.cannery.codegen.internal.plan.Step;

/** What the back end may ask for while it writes one step's tree. */
final class StepScope implements StageScope {
    private final Step.Compute step;
    private final StageWiring wiring;
    private final StageClass type;

    StepScope(Step.Compute step, StageWiring wiring, StageClass type) {
        this.step = step;
        this.wiring = wiring;
        this.type = type;
    }

    @Override
    public CodeBlock input(Column column) {
        return wiring.cell(step.input(), column);
    }

    @Override
    public CodeBlock output(Column column) {
        return wiring.cell(step.ports().get(0).flow(), column);
    }

    @Override
    public CodeBlock envelope() {
        return wiring.envelope();
    }

    @Override
    public CodeBlock context() {
        return StageClass.CONTEXT;
    }

    @Override
    public CodeBlock emit(int output) {
        return wiring.pass(step, step.ports().get(output));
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
