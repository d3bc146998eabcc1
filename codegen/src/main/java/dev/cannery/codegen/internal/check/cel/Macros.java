package dev.cannery.codegen.internal.check.cel;

import static dev.cannery.codegen.internal.check.function.FunctionRegistry.Language.CEL;

import dev.cannery.api.data.Kind;
import dev.cannery.api.data.Type;
import dev.cannery.codegen.internal.plan.tree.Expression;
import dev.cannery.codegen.internal.plan.tree.Expression.Local;
import dev.cannery.codegen.internal.plan.tree.Expressions;
import dev.cannery.codegen.internal.plan.tree.Overloads;
import dev.cannery.codegen.internal.plan.tree.Statement;
import dev.cannery.internal.function.Containers;
import dev.cel.common.ast.CelExpr;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/** Lowers the calls whose arguments are not plain values: {@code has}, {@code cel.bind} and the loops. */
final class Macros {
    static final Set<String> LOOPS = Set.of("all", "exists", "exists_one", "existsOne", "map", "filter", "sortBy");

    private Macros() {}

    static Expression has(CelLowering lowering, CelExpr node) {
        List<CelExpr> arguments = node.call().args();
        CelExpr argument = arguments.isEmpty() ? node : arguments.get(0);
        boolean indexes = argument.getKind() == CelExpr.ExprKind.Kind.CALL
                && argument.call().function().equals("_[_]");
        if (arguments.size() == 1 && (indexes || argument.getKind() == CelExpr.ExprKind.Kind.SELECT)) {
            Expression value = lowering.lower(argument);
            if (!(value instanceof Expression.Index entry)) {
                return new Expression.Not(new Expression.IsNull(value));
            } else if (entry.container().type().kind() == Kind.MAP) {
                return orFalse(new Expression.HasKey(entry.container(), entry.key()));
            } else if (entry.container().type().kind() == Kind.JSON) {
                return Overloads.call(Containers.class, "has", entry.container(), entry.key());
            }
        }
        throw lowering.mistake(node, "has() takes one field", "write has(record.name), or compare a value with null");
    }

    static Expression orFalse(Expression test) {
        return test.type().isNullable()
                ? new Expression.Coalesce(List.of(test, Expressions.literal(false)), Type.BOOLEAN.notNull())
                : test;
    }

    static Expression bind(CelLowering lowering, CelExpr node) {
        String name = variable(lowering, node, 3, "cel.bind(name, value, result)");
        List<CelExpr> arguments = node.call().args();
        Expression value = lowering.lower(arguments.get(1));
        // A constant stands in for its name, so that it can still count as written, or be made once.
        if (value instanceof Expression.Literal
                || (value instanceof Expression.Call call && Overloads.isConstant(call))) {
            return lowering.lower(arguments.get(2), name, value);
        }
        Local local = lowering.local(name, value.type());
        lowering.origins().bind(local, value);
        return new Expression.Bind(local, value, lowering.lower(arguments.get(2), name, local));
    }

    static Expression loop(CelLowering lowering, CelExpr node, Expression range) {
        String function = node.call().function();
        List<CelExpr> arguments = node.call().args();
        String name = variable(
                lowering,
                node,
                function.equals("map") && arguments.size() == 3 ? 3 : 2,
                "list." + function + "(e, e > 0)");
        Local element = lowering.local(name, element(lowering, node, range));
        lowering.origins().bindEach(element, range);
        Expression body = lowering.lower(arguments.get(1), name, element);
        Supplier<Expression> test =
                () -> CelTypes.truth(body, lowering.offset(arguments.get(1)), "the test of " + function);
        return switch (function) {
            case "all" -> new Expression.Quantify(Expression.Connective.AND, element, range, test.get());
            case "exists" -> new Expression.Quantify(Expression.Connective.OR, element, range, test.get());
            case "filter" -> new Expression.Collect(element, range, test.get(), element);
            case "map" ->
                arguments.size() == 2
                        ? new Expression.Collect(element, range, Expressions.literal(true), body)
                        : new Expression.Collect(
                                element, range, test.get(), lowering.lower(arguments.get(2), name, element));
            case "sortBy" ->
                lowering.ifPresent(
                        range,
                        list -> CelCalls.call(
                                lowering,
                                node,
                                "sortBy",
                                CEL.overloads(".sortBy"),
                                List.of(list, new Expression.Collect(element, list, Expressions.literal(true), body))));
            default -> lowering.ifPresent(range, list -> existsOne(lowering, element, list, test.get()));
        };
    }

    private static Expression existsOne(CelLowering lowering, Local element, Expression range, Expression test) {
        Local count = lowering.local("count", Type.BIGINT.notNull());
        Statement more = new Statement.Assign(
                count, Expressions.arithmetic(Expression.Arithmetic.Operator.ADD, count, Expressions.literal(1)));
        Statement loop = new Statement.ForEach(
                element,
                lowering.local("index", count.type()),
                range,
                new Statement.If(test, more, Statement.block()),
                Statement.block());
        return new Expression.Sequence(
                Statement.block(new Statement.Declare(count, Expressions.literal(0)), loop),
                new Expression.Compare(Expression.Compare.Relation.EQUAL, count, Expressions.literal(1)));
    }

    private static Type element(CelLowering lowering, CelExpr node, Expression range) {
        Type type = range.type();
        if (CelTypes.isDynamic(range)) {
            return Type.JSON;
        } else if (type.kind() == Kind.ARRAY || type.kind() == Kind.MAP) {
            return type.kind() == Kind.ARRAY ? type.element() : type.key();
        }
        throw lowering.mistake(
                node,
                node.call().function() + " needs a list or a map, but this is " + CelTypes.name(range),
                "a text becomes a list with split(',')");
    }

    private static String variable(CelLowering lowering, CelExpr node, int count, String usage) {
        List<CelExpr> arguments = node.call().args();
        if (arguments.size() != count || arguments.get(0).getKind() != CelExpr.ExprKind.Kind.IDENT) {
            throw lowering.mistake(
                    node,
                    node.call().function() + " takes a new name and "
                            + (count == 2 ? "an expression" : "two expressions"),
                    "write " + usage);
        }
        return arguments.get(0).ident().name();
    }
}
