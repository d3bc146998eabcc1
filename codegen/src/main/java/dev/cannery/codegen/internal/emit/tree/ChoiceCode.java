package dev.cannery.codegen.internal.emit.tree;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.TypeName;
import dev.cannery.api.data.BadRowException;
import dev.cannery.api.data.Type;
import dev.cannery.codegen.internal.plan.tree.Expression;
import java.util.ArrayList;
import java.util.List;

/** Emits the expressions that evaluate only some of their parts. */
final class ChoiceCode {
    private ChoiceCode() {}

    static Value emit(StepCode out, Expression.Conditional conditional) {
        CodeBlock condition = LogicCode.truth(out, conditional.condition()).is(true);
        Type type = conditional.type();
        List<Arm> arms = arms(out, List.of(conditional.then(), conditional.otherwise()), type);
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
                assigning(out, arms.get(0), result),
                out.caught(),
                new Line.Plain(CodeBlock.of("$L = true;\n", failed), false)));
        out.add(new Line.Branch(CodeBlock.of("$L", failed), assigning(out, arms.get(1), result), new Lines()));
        return result.settled();
    }

    static Value emit(StepCode out, Expression.Let let) {
        Value given = out.value(let.value());
        Value value = given.trait() == Value.Trait.SETTLED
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
        Arm arm = Arm.of(out, () -> out.value(bind.value()));
        if (arm.lines().isEmpty()) {
            out.bind(local, out.settle(arm.value()));
        } else {
            Variable variable = Variable.declare(
                    out, local.name(), local.type(), arm.value().form());
            String failure = out.name("failure");
            out.add(new Line.Declaration(TypeName.get(BadRowException.class), failure, CodeBlock.of("null")));
            out.add(new Line.Guard(
                    assigning(out, arm, variable),
                    out.caught(),
                    new Line.Plain(CodeBlock.of("$L = $L;\n", failure, out.caught()), false)));
            out.bindUnless(failure, local, variable.settled());
        }
        return out.value(bind.body());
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
