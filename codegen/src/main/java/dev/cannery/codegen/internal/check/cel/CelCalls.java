package dev.cannery.codegen.internal.check.cel;

import dev.cannery.api.data.Kind;
import dev.cannery.api.data.Type;
import dev.cannery.codegen.internal.plan.tree.Casts;
import dev.cannery.codegen.internal.plan.tree.CommonType;
import dev.cannery.codegen.internal.plan.tree.Expression;
import dev.cannery.codegen.internal.plan.tree.JavaFunction;
import dev.cannery.codegen.internal.plan.tree.Overloads;
import dev.cannery.internal.function.DynamicType;
import dev.cannery.internal.function.Maths;
import dev.cannery.internal.function.Timestamps;
import dev.cannery.internal.function.Values;
import dev.cel.common.ast.CelExpr;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Lowers a call by name: the functions that take values of any type here, and the rest through the {@link CelLibrary}. */
final class CelCalls {
    private static final List<String> NAMESPACES = List.of("math", "strings", "lists", "cel");

    private CelCalls() {}

    static Expression lower(CelLowering lowering, CelExpr node) {
        CelExpr.CelCall call = node.call();
        List<CelExpr> nodes = new ArrayList<>(call.args());
        String name = call.function();
        if (call.target().isPresent()) {
            CelExpr target = call.target().get();
            if (NAMESPACES.stream().anyMatch(namespace -> lowering.isName(target, namespace))) {
                name = target.ident().name() + "." + name;
            } else if (Macros.LOOPS.contains(name)) {
                return Macros.loop(lowering, node, lowering.lower(target));
            } else {
                name = "." + name;
                nodes.add(0, target);
            }
        }
        if (call.target().isEmpty() && (name.equals("has") || CelLibrary.knows(name))) {
            NamedCalls.refuseShadowed(lowering, node, name);
        }
        if (name.equals("has") || name.equals("cel.bind")) {
            return name.equals("has") ? Macros.has(lowering, node) : Macros.bind(lowering, node);
        } else if (!CelLibrary.knows(name)) {
            return NamedCalls.lower(lowering, node, name, nodes);
        }
        return lower(lowering, node, name, lowering.lower(nodes));
    }

    private static Expression lower(CelLowering lowering, CelExpr node, String name, List<Expression> arguments) {
        List<JavaFunction> overloads = CelLibrary.overloads(name);
        if (name.startsWith(".get") && arguments.size() == 2) {
            Expression local =
                    CelLibrary.call(lowering, node, name, Overloads.overloads(Timestamps.class, "inZone"), arguments);
            return CelLibrary.call(lowering, node, name, overloads, List.of(local));
        } else if (!overloads.isEmpty()) {
            return CelLibrary.call(lowering, node, name, overloads, arguments);
        }
        Optional<? extends Expression> result = arguments.isEmpty()
                ? Optional.of(new Expression.Now()).filter(now -> name.equals("now"))
                : switch (name) {
                    case "coalesce" ->
                        Optional.of(coalesce(lowering, node, lowering.numbers().align(arguments)));
                    case "math.greatest", "math.least" ->
                        extreme(lowering, name.substring("math.".length()), arguments);
                    default -> arguments.size() == 1 ? unary(lowering, node, name, arguments.get(0)) : Optional.empty();
                };
        return result.orElseThrow(() -> CelLibrary.misfit(lowering, node, name, arguments));
    }

    private static Optional<? extends Expression> unary(
            CelLowering lowering, CelExpr node, String name, Expression value) {
        Kind kind = value.type().kind();
        return switch (name) {
            case "size", ".size" ->
                Optional.of(new Expression.Size(value))
                        .filter(size -> CelTypes.isDynamic(value)
                                || Set.of(Kind.STRING, Kind.BYTES, Kind.ARRAY, Kind.MAP)
                                        .contains(kind));
            case "dyn" -> Optional.of(Overloads.call(Values.class, "dynamic", value));
            case "type" -> Optional.of(Overloads.call(DynamicType.class, "of", value));
            default -> Converters.lower(lowering, node, name, value);
        };
    }

    private static Expression coalesce(CelLowering lowering, CelExpr node, List<Expression> values) {
        boolean nullable = values.stream().allMatch(value -> value.type().isNullable());
        Type type = CelOperators.common(lowering, node, "the values of coalesce", values);
        return new Expression.Coalesce(CommonType.as(values, type), type.withNullable(nullable));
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
        // Numbers of unlike types keep their own, but for a constant beside a double that is not one.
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
