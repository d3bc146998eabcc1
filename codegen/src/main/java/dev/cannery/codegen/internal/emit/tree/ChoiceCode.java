package dev.cannery.codegen.internal.emit.tree;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.TypeName;
import dev.cannery.api.data.BadRowException;
import dev.cannery.api.data.Type;
import dev.cannery.codegen.internal.plan.tree.Expression;
import dev.cannery.codegen.internal.plan.tree.Trees;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Emits the expressions that evaluate only some of their parts. */
final class ChoiceCode {
    private ChoiceCode() {}

    static Value emit(StepCode out, Expression.Conditional conditional) {
        CodeBlock condition = LogicCode.truth(out, conditional.condition()).is(true);
        return choose(
                out,
                condition,
                arms(out, List.of(conditional.then(), conditional.otherwise()), conditional.type()),
                conditional.type());
    }

    /** A value in the form that lasts. A choice takes it in each branch, where a constant has that form already. */
    static Value lasting(StepCode out, Expression expression, Type type) {
        if (!(expression instanceof Expression.Conditional choice)) {
            return RepresentationCode.as(out, out.value(expression, type), Representation.lasting(type));
        }
        CodeBlock condition = LogicCode.truth(out, choice.condition()).is(true);
        List<Arm> arms = Stream.of(choice.then(), choice.otherwise())
                .map(branch -> Arm.of(out, () -> lasting(out, branch, choice.type())))
                .toList();
        Value chosen = out.lighten(choose(out, condition, arms, choice.type()));
        return RepresentationCode.as(out, ConversionCode.convert(out, chosen, type), Representation.lasting(type));
    }

    private static Value choose(StepCode out, CodeBlock condition, List<Arm> arms, Type type) {
        Arm then = arms.get(0);
        Arm otherwise = arms.get(1);
        Representation form = then.value().form();
        if (then.lines().isEmpty()
                && otherwise.lines().isEmpty()
                && !then.value().mayBeNull()
                && !otherwise.value().mayBeNull()) {
            return Value.computed(
                    type,
                    form,
                    Syntax.choose(
                            condition, then.value().code(), otherwise.value().code()),
                    Syntax.FALSE);
        }
        Variable result = Variable.declare(out, "chosen", type, form);
        out.add(new Line.Branch(condition, assigning(out, then, result), assigning(out, otherwise, result)));
        return result.settled();
    }

    static Value emit(StepCode out, Expression.Coalesce coalesce) {
        Type type = coalesce.type().nullable();
        List<Arm> arms = arms(out, coalesce.values(), type);
        Arm first = arms.get(0);
        out.add(first.lines());
        Variable result = Variable.declare(out, "first", first.value(), true);
        for (Arm arm : arms.subList(1, arms.size())) {
            out.add(new Line.Branch(result.settled().isNull(), assigning(out, arm, result), new Lines()));
        }
        boolean present = arms.stream().anyMatch(arm -> !arm.value().mayBeNull());
        return ConversionCode.convert(out, present ? result.settled().present() : result.settled(), coalesce.type());
    }

    static Value emit(StepCode out, Expression.Try attempt) {
        List<Arm> arms = arms(out, List.of(attempt.value(), attempt.fallback()), attempt.type());
        Variable result = Variable.declare(
                out, "tried", attempt.type(), arms.get(0).value().form());
        String failed = out.name("failed");
        out.add(new Line.Declaration(TypeName.BOOLEAN, failed, Syntax.FALSE));
        out.add(new Line.Guard(
                assigning(out, arms.get(0), result), new Line.Plain(CodeBlock.of("$L = true;\n", failed), false)));
        out.add(new Line.Branch(CodeBlock.of("$L", failed), assigning(out, arms.get(1), result), new Lines()));
        return result.settled();
    }

    static Value emit(StepCode out, Expression.Let let) {
        Value given = out.value(let.value());
        Value value = given.trait() == Value.Trait.SETTLED || isOnlyCondition(let)
                ? given
                : out.pin(let.variable().name(), given);
        if (let.variable().type().isNullable() || !value.mayBeNull()) {
            out.bind(let.variable(), value);
            return out.value(let.body());
        }
        out.bind(let.variable(), value.present());
        Arm body = Arm.of(out, () -> out.value(let.body()));
        Type type = let.body().type().nullable();
        Value inner = body.value();
        if (body.lines().isEmpty()) {
            return Value.computed(type, inner.form(), inner.code(), Value.anyNull(List.of(value, inner)));
        }
        Variable result = Variable.declare(out, "result", type, inner.form());
        out.add(new Line.Branch(Syntax.not(value.isNull()), assigning(out, body, result), new Lines()));
        return result.settled();
    }

    static Value emit(StepCode out, Expression.Bind bind) {
        Expression.Local local = bind.variable();
        out.bind(local, bind(out, local.name(), local.type(), bind.value()));
        return out.value(bind.body());
    }

    /** Computes a value now, and keeps its failure for whoever uses it. */
    static KeptValue bind(StepCode out, String name, Type type, Expression value) {
        Arm arm = Arm.of(out, () -> out.value(value));
        if (arm.lines().isEmpty() || !out.mayFail(value)) {
            out.add(arm.lines());
            return new KeptValue(
                    arm.value().trait() == Value.Trait.SETTLED ? arm.value() : out.pin(name, arm.value()), null);
        }
        Variable variable = Variable.declare(out, name, type, arm.value().form());
        String failure = out.name("failure");
        out.add(new Line.Declaration(TypeName.get(BadRowException.class), failure, CodeBlock.of("null")));
        out.add(new Line.Guard(
                assigning(out, arm, variable),
                new Line.Plain(CodeBlock.of("$L = $L;\n", failure, Line.CAUGHT), false)));
        return new KeptValue(variable.settled(), failure);
    }

    /** Whether the variable is only the condition of a choice, as in CEL's {@code a ? b : c}, and so needs no name. */
    private static boolean isOnlyCondition(Expression.Let let) {
        return let.body() instanceof Expression.Conditional choice
                && choice.condition().equals(let.variable())
                && Stream.of(choice.then(), choice.otherwise())
                        .allMatch(branch -> Trees.parts(branch).isEmpty() && !branch.equals(let.variable()));
    }

    /** The values in one type and one form, which is that of a cell if that costs nothing. */
    private static List<Arm> arms(StepCode out, List<Expression> values, Type type) {
        List<Arm> arms = new ArrayList<>();
        boolean cells = Representation.lasting(type) == Representation.OBJECT;
        for (Expression value : values) {
            Arm arm = Arm.of(out, () -> out.value(value, type));
            cells &= arm.value().isAlwaysNull() || RepresentationCode.isFreeAsCell(arm.value());
            arms.add(arm);
        }
        Representation form = cells ? Representation.CELL : Representation.lasting(type);
        return arms.stream().map(arm -> arm.as(out, form)).toList();
    }

    private static Lines assigning(StepCode out, Arm arm, Variable result) {
        return arm.then(out, value -> result.assignOnce(out, value));
    }
}
