package dev.cannery.codegen.internal.check.cel;

import dev.cannery.api.data.Kind;
import dev.cannery.api.data.Type;
import dev.cannery.codegen.internal.plan.tree.Casts;
import dev.cannery.codegen.internal.plan.tree.CommonType;
import dev.cannery.codegen.internal.plan.tree.Expression;
import dev.cannery.codegen.internal.plan.tree.Overloads;
import dev.cannery.internal.function.DynamicType;
import dev.cannery.internal.function.Maths;
import dev.cannery.internal.function.Values;
import dev.cel.common.ast.CelExpr;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * A function of CEL that becomes a tree of its own rather than a call, because it takes values of any type.
 *
 * @param usage how it is called, for a message
 */
record CelForm(String name, String usage, Lowering lowering) {
    static final List<CelForm> ALL = List.of(
            unary("size", "size(string, bytes, list or map)", CelForm::size),
            unary(".size", "x.size() on a string, bytes, a list or a map", CelForm::size),
            unary("dyn", "dyn(x)", value -> Optional.of(Overloads.call(Values.class, "dynamic", value))),
            unary("type", "type(x)", value -> Optional.of(Overloads.call(DynamicType.class, "of", value))),
            new CelForm("now", "now()", (cel, node, none) -> Optional.of(new Expression.Now())
                    .filter(now -> none.isEmpty())),
            new CelForm("coalesce", "coalesce(a, b, ...)", CelForm::coalesce),
            extreme("greatest"),
            extreme("least"),
            Converters.form("int", "(number, string or timestamp)", "toInt", "uint double decimal string timestamp"),
            Converters.form("uint", "(number or string)", "toUint", "int double decimal string"),
            Converters.form("double", "(number or string)", "toDouble", "int uint decimal string"),
            Converters.form("decimal", "(number or string)", "toDecimal", "int uint double string"),
            Converters.form("bool", "(string)", "toBool", "string"),
            Converters.form("bytes", "(string)", "toBytes", "string"),
            Converters.form(
                    "string",
                    "(x) on anything but a list, a map or a struct",
                    "toText",
                    "int uint double decimal bool bytes timestamp duration time"));

    /** Gives a call's tree, or nothing if the arguments do not fit. */
    interface Lowering {
        Optional<? extends Expression> lower(CelLowering cel, CelExpr node, List<Expression> arguments);
    }

    static Optional<CelForm> find(String name) {
        return ALL.stream().filter(form -> form.name.equals(name)).findFirst();
    }

    private static CelForm unary(String name, String usage, Function<Expression, Optional<Expression>> lowering) {
        return new CelForm(
                name,
                usage,
                (cel, node, values) -> values.size() == 1 ? lowering.apply(values.get(0)) : Optional.empty());
    }

    private static Optional<Expression> size(Expression value) {
        Set<Kind> sized = Set.of(Kind.STRING, Kind.BYTES, Kind.ARRAY, Kind.MAP);
        return CelTypes.isDynamic(value) || sized.contains(value.type().kind())
                ? Optional.of(new Expression.Size(value))
                : Optional.empty();
    }

    private static Optional<Expression> coalesce(CelLowering lowering, CelExpr node, List<Expression> given) {
        if (given.isEmpty()) {
            return Optional.empty();
        }
        List<Expression> values = lowering.numbers().align(given);
        boolean nullable = values.stream().allMatch(value -> value.type().isNullable());
        Type type = CelOperators.common(lowering, node, "the values of coalesce", values);
        return Optional.of(new Expression.Coalesce(CommonType.as(values, type), type.withNullable(nullable)));
    }

    private static CelForm extreme(String name) {
        return new CelForm(
                "math." + name,
                "math." + name + "(numbers, or a list of them)",
                (cel, node, values) -> values.isEmpty() ? Optional.empty() : extreme(cel, name, values));
    }

    private static Optional<Expression> extreme(CelLowering lowering, String name, List<Expression> given) {
        List<Expression> values = lowering.numbers().align(given);
        Type first = values.get(0).type();
        if (values.size() == 1 && first.kind() == Kind.ARRAY) {
            Type element = first.element();
            return Optional.<Expression>of(Overloads.returning(
                            CelTypes.computed(element), Overloads.call(Maths.class, name, values.get(0))))
                    .filter(call -> element.kind().isNumber() || element.kind() == Kind.JSON);
        } else if (!values.stream().allMatch(value -> value.type().kind().isNumber() || CelTypes.isDynamic(value))) {
            return Optional.empty();
        }
        // Mixed numbers keep their types, except that constants beside a double column become doubles.
        boolean doubles = values.stream().anyMatch(value -> !(value instanceof Expression.Literal))
                && values.stream()
                        .allMatch(value -> Casts.isFloating(value.type())
                                || (value instanceof Expression.Literal
                                        && value.type().kind().isNumber()));
        Type type = doubles ? Type.DOUBLE : CelTypes.computed(Constructors.partType(values));
        if (type.kind() == Kind.JSON) {
            return Optional.of(Overloads.call(
                    Maths.class, name, values.size() == 1 ? values.get(0) : Constructors.list(lowering, values)));
        }
        Expression.Compare.Relation beats =
                name.equals("greatest") ? Expression.Compare.Relation.GREATER : Expression.Compare.Relation.LESS;
        return values.stream()
                .reduce((left, right) -> lowering.ifPresent(
                        left,
                        best -> lowering.ifPresent(
                                right,
                                next -> new Expression.Conditional(
                                        new Expression.Compare(beats, next, best), next, best, type.notNull()))));
    }
}
