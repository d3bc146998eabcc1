package dev.cannery.codegen.internal.check.cel;

import dev.cannery.api.data.Kind;
import dev.cannery.api.data.Type;
import dev.cannery.codegen.internal.plan.tree.Expression;
import dev.cannery.codegen.internal.plan.tree.Expressions;
import dev.cel.common.ast.CelExpr;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Lowers list and map literals. Parts that differ in type are dynamic, and keep their own. */
final class Constructors {
    private Constructors() {}

    static Expression list(CelLowering lowering, List<Expression> given) {
        List<Expression> elements = lowering.numbers().align(given);
        return new Expression.ArrayOf(elements, Type.array(partType(elements)).notNull());
    }

    static Expression map(CelLowering lowering, CelExpr node) {
        List<CelExpr.CelMap.Entry> entries = node.map().entries();
        List<Expression> keys =
                lowering.lower(entries.stream().map(CelExpr.CelMap.Entry::key).toList());
        List<Expression> values = lowering.numbers()
                .align(lowering.lower(
                        entries.stream().map(CelExpr.CelMap.Entry::value).toList()));
        Set<Object> seen = new HashSet<>();
        for (int i = 0; i < keys.size(); i++) {
            Expression key = keys.get(i);
            if (Expressions.isNull(key) || (key.type().kind().isNested() && !CelTypes.isDynamic(key))) {
                throw lowering.mistake(
                        entries.get(i).key(),
                        "a map's key cannot be " + CelTypes.name(key),
                        "use a string, an int or a bool");
            } else if (key instanceof Expression.Literal literal && !seen.add(literal.value())) {
                throw lowering.mistake(entries.get(i).key(), "this key is repeated", "remove one of the two entries");
            }
        }
        Type key = keys.isEmpty() ? Type.STRING : partType(keys);
        return new Expression.MapOf(
                keys, values, (key.kind() == Kind.JSON ? Type.JSON : Type.map(key, partType(values))).notNull());
    }

    static Type partType(List<Expression> parts) {
        Set<String> numbers = parts.stream()
                .map(Expression::type)
                .filter(type -> type.kind().isNumber())
                .map(CelTypes::name)
                .collect(Collectors.toSet());
        boolean mixed = numbers.size() > 1 && (!numbers.contains("decimal") || numbers.contains("double"));
        return Expressions.commonType(parts).filter(type -> !mixed).orElse(Type.JSON);
    }
}
