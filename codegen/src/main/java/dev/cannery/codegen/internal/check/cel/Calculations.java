package dev.cannery.codegen.internal.check.cel;

import dev.cannery.api.data.Kind;
import dev.cannery.api.data.Type;
import dev.cannery.codegen.internal.plan.tree.DecimalTypes;
import dev.cannery.codegen.internal.plan.tree.Expression;
import dev.cannery.codegen.internal.plan.tree.Expression.Arithmetic.Operator;
import dev.cannery.codegen.internal.plan.tree.Expressions;
import dev.cannery.codegen.internal.plan.tree.JavaFunction;
import dev.cannery.codegen.internal.plan.tree.Overloads;
import dev.cannery.internal.function.Containers;
import dev.cannery.internal.function.Durations;
import dev.cannery.internal.function.DynamicArithmetic;
import dev.cannery.internal.function.Slices;
import dev.cannery.internal.function.Timestamps;
import dev.cel.common.ast.CelExpr;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** Lowers the arithmetic operators, on numbers and on all else that CEL adds and subtracts. */
final class Calculations {
    private Calculations() {}

    static Expression negate(CelLowering lowering, CelExpr node, Expression value) {
        if (CelTypes.isDynamic(value)) {
            return Overloads.call(DynamicArithmetic.class, "negate", value);
        } else if (!value.type().kind().isNumber() || value.type().isUnsignedBigint()) {
            throw lowering.mistake(
                    node, "cannot negate " + CelTypes.name(value), "only an int, a double or a decimal has a sign");
        }
        return Expressions.arithmetic(Operator.MULTIPLY, value, Expressions.literal(-1));
    }

    static Expression binary(CelLowering lowering, CelExpr node, Operator operator, List<Expression> given) {
        List<Expression> operands = lowering.numbers().align(given);
        Expression left = operands.get(0);
        Expression right = operands.get(1);
        Optional<? extends Expression> result =
                left.type().kind().isNumber() && right.type().kind().isNumber()
                        ? numbers(lowering, node, operator, left, right)
                        : others(operator, left, right);
        String problem =
                "cannot apply " + operator.symbol() + " to " + CelTypes.name(left) + " and " + CelTypes.name(right);
        return result.orElseThrow(() -> lowering.mistake(node, problem, CelTypes.hint(left, right)));
    }

    private static Optional<Expression> numbers(
            CelLowering lowering, CelExpr node, Operator operator, Expression left, Expression right) {
        Set<String> types = new HashSet<>(List.of(CelTypes.name(left), CelTypes.name(right)));
        if (types.equals(Set.of("int", "uint"))
                || (types.contains("double") && (types.contains("decimal") || operator == Operator.REMAINDER))) {
            return Optional.empty();
        } else if (DecimalTypes.scale(operator, left.type(), right.type()) > Type.MAX_PRECISION) {
            throw lowering.mistake(
                    node,
                    "this product has more than " + Type.MAX_PRECISION + " decimal places",
                    "cast a factor to a smaller scale first");
        }
        return Optional.of(Expressions.arithmetic(operator, left, right));
    }

    private static Optional<? extends Expression> others(Operator operator, Expression left, Expression right) {
        String name = operator.name().toLowerCase(Locale.ROOT);
        List<Expression> operands = List.of(left, right);
        if (operator == Operator.ADD
                && left.type().kind() == Kind.ARRAY
                && right.type().kind() == Kind.ARRAY) {
            return CelTypes.areComparable(left.type(), right.type())
                    ? Optional.of(concat(left, right))
                    : Optional.empty();
        }
        List<JavaFunction> overloads = new ArrayList<>(Overloads.overloads(Timestamps.class, name));
        overloads.addAll(Overloads.overloads(Durations.class, name));
        overloads.addAll(Overloads.overloads(Slices.class, operator == Operator.ADD ? "concat" : name));
        // Where the static operand leaves one meaning, the result has a static type too.
        overloads.removeIf(
                overload -> Overloads.resolve(List.of(overload), operands).isEmpty());
        boolean dynamic = CelTypes.isDynamic(left) || CelTypes.isDynamic(right);
        if (!dynamic || overloads.size() == 1) {
            return Overloads.resolve(overloads, operands);
        }
        boolean possible = !overloads.isEmpty()
                || operands.stream()
                        .allMatch(operand -> CelTypes.isDynamic(operand)
                                || operand.type().kind().isNumber()
                                || (operator == Operator.ADD && operand.type().kind() == Kind.ARRAY));
        return possible ? Optional.of(Overloads.call(DynamicArithmetic.class, name, left, right)) : Optional.empty();
    }

    private static Expression concat(Expression left, Expression right) {
        Type first = left.type().element();
        Type second = right.type().element();
        boolean mixed = first.kind().isNumber()
                && second.kind().isNumber()
                && !CelTypes.name(first).equals(CelTypes.name(second));
        Optional<Type> common = Expressions.commonType(List.of(left, right))
                .filter(type -> !mixed && !CelTypes.name(type).contains("dyn"));
        return common.map(type -> Overloads.returning(
                        type,
                        Overloads.call(Containers.class, "concat", CelTypes.as(left, type), CelTypes.as(right, type))))
                .orElseGet(() -> Overloads.call(Containers.class, "concat", left, right));
    }
}
