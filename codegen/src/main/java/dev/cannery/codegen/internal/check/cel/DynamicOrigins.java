package dev.cannery.codegen.internal.check.cel;

import dev.cannery.api.data.Kind;
import dev.cannery.codegen.internal.plan.tree.Expression;
import dev.cannery.codegen.internal.plan.tree.Expressions;
import dev.cannery.codegen.internal.plan.tree.Overloads;
import dev.cannery.internal.function.Containers;
import dev.cannery.internal.function.Lists;
import dev.cannery.internal.function.Values;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Where dynamic values come from. A duration and a type have no column type of their own, so they are followed through
 * choices, variables, lists and maps, back to the expressions that make them.
 */
final class DynamicOrigins {
    private final Map<Expression.Local, Expression> variables = new HashMap<>();
    private final IdentityHashMap<Expression, Set<Expression>> known = new IdentityHashMap<>();

    /** Says what a variable stands for. */
    void bind(Expression.Local variable, Expression value) {
        variables.put(variable, value);
    }

    /** Says that a variable stands for each element of a list, or each key of a map. */
    void bindEach(Expression.Local variable, Expression range) {
        if (range.type().kind() != Kind.MAP) {
            bind(variable, new Expression.Index(range, Expressions.NULL));
        }
    }

    /** Whether a value is a duration whenever it is not null. */
    boolean isDuration(Expression value) {
        List<Expression> origins =
                of(value).stream().filter(origin -> !Expressions.isNull(origin)).toList();
        return !origins.isEmpty()
                && origins.stream().allMatch(origin -> Overloads.knownClass(origin) == Duration.class);
    }

    /** Whether a value, or a part of it at any depth, may be of this class. */
    boolean mayHold(Expression value, Class<?> kind) {
        List<Expression> pending = new ArrayList<>(List.of(value));
        Set<Expression> seen = identitySet();
        while (!pending.isEmpty()) {
            for (Expression origin : of(pending.remove(pending.size() - 1))) {
                if (Overloads.knownClass(origin) == kind
                        || (origin instanceof Expression.Literal literal && kind.isInstance(literal.value()))) {
                    return true;
                } else if (seen.add(origin)) {
                    pending.addAll(
                            origin instanceof Expression.Call call && isOf(call, Values.class)
                                    ? call.arguments()
                                    : parts(origin, Expressions.NULL));
                    pending.addAll(origin instanceof Expression.MapOf map ? map.keys() : List.of());
                }
            }
        }
        return false;
    }

    /** The expressions of which a value is one, unchanged. */
    private Set<Expression> of(Expression value) {
        Set<Expression> origins = known.get(value);
        if (origins == null) {
            origins = identitySet();
            List<Expression> choices = choices(value);
            for (Expression choice : choices) {
                origins.addAll(of(choice));
            }
            origins.addAll(choices.isEmpty() ? List.of(value) : List.of());
            known.put(value, origins);
        }
        return origins;
    }

    private List<Expression> choices(Expression value) {
        if (value instanceof Expression.Coalesce coalesce) {
            return coalesce.values();
        } else if (value instanceof Expression.Conditional conditional) {
            return List.of(conditional.then(), conditional.otherwise());
        } else if (value instanceof Expression.Let let) {
            return List.of(let.body());
        } else if (value instanceof Expression.Bind bind) {
            return List.of(bind.body());
        } else if (value instanceof Expression.Cast cast && cast.type().kind().isNested()) {
            return List.of(cast.value());
        } else if (value instanceof Expression.Index index) {
            return partsOfEach(index.container(), index.key());
        }
        Expression bound = value instanceof Expression.Local local ? variables.get(local) : null;
        return bound == null ? List.of() : List.of(bound);
    }

    private List<Expression> partsOfEach(Expression container, Expression key) {
        return of(container).stream()
                .flatMap(origin -> parts(origin, key).stream())
                .toList();
    }

    /** What a list or a map may have under a key. Where the tree does not show that, it is the origin itself. */
    private List<Expression> parts(Expression origin, Expression key) {
        Object wanted = key instanceof Expression.Literal literal ? literal.value() : null;
        if (origin instanceof Expression.ArrayOf list) {
            return wanted instanceof Long at && at >= 0 && at < list.elements().size()
                    ? List.of(list.elements().get(at.intValue()))
                    : list.elements();
        } else if (origin instanceof Expression.MapOf map) {
            int at = wanted instanceof String ? map.keys().indexOf(key) : -1;
            return at < 0 ? map.values() : List.of(map.values().get(at));
        } else if (origin instanceof Expression.Collect collect) {
            return List.of(collect.value());
        } else if (origin instanceof Expression.Call call
                && call.type().kind() == Kind.ARRAY
                && (isOf(call, Lists.class) || isOf(call, Containers.class))) {
            // These rearrange their first list, and concat joins it with its second.
            return call.arguments().stream()
                    .limit(isOf(call, Containers.class) ? 2 : 1)
                    .flatMap(list -> partsOfEach(list, Expressions.NULL).stream())
                    .toList();
        }
        return List.of(origin);
    }

    private static boolean isOf(Expression.Call call, Class<?> owner) {
        return call.function().method().getDeclaringClass() == owner;
    }

    private static Set<Expression> identitySet() {
        return Collections.newSetFromMap(new IdentityHashMap<>());
    }
}
