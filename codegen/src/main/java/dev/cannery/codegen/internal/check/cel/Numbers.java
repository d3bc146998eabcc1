package dev.cannery.codegen.internal.check.cel;

import dev.cannery.api.data.Kind;
import dev.cannery.api.data.Type;
import dev.cannery.codegen.internal.plan.tree.Casts;
import dev.cannery.codegen.internal.plan.tree.Expression;
import dev.cannery.codegen.internal.plan.tree.Expression.Literal;
import dev.cannery.codegen.internal.plan.tree.Expressions;
import dev.cannery.internal.function.DynamicArithmetic;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;

/** Lets number literals take the type of what stands beside them. Beside a decimal they count as written. */
final class Numbers {
    private final IdentityHashMap<Expression, BigDecimal> written = new IdentityHashMap<>();

    Literal literal(double value, Optional<BigDecimal> digits) {
        Literal literal = Expressions.literal(value);
        digits.ifPresent(number -> written.put(literal, number));
        return literal;
    }

    /** The values, with their literals made exact if one is a decimal, and unsigned if one is a uint. */
    List<Expression> align(List<Expression> values) {
        if (values.stream().anyMatch(Numbers::isDecimal)) {
            return values.stream().map(value -> exact(value).orElse(value)).toList();
        } else if (values.stream().anyMatch(value -> value.type().isUnsignedBigint() && !(value instanceof Literal))) {
            return values.stream().map(Numbers::unsigned).toList();
        }
        return values;
    }

    /** A dynamic value is known to be a decimal if {@code decimal()} made it. */
    private static boolean isDecimal(Expression value) {
        if (value.type().kind() == Kind.JSON && value instanceof Expression.Call call) {
            return call.function().result().javaClass() == BigDecimal.class
                    || (call.function().method().getDeclaringClass() == DynamicArithmetic.class
                            && call.arguments().stream().anyMatch(Numbers::isDecimal));
        }
        return value.type().kind() == Kind.DECIMAL;
    }

    private static Expression unsigned(Expression value) {
        return value instanceof Literal literal && literal.value() instanceof Long number && number >= 0
                ? new Literal(Type.BIGINT_UNSIGNED.notNull(), BigInteger.valueOf(number))
                : value;
    }

    /** The same value with no double in it, if it is a double only through literals, as {@code 1 - 0.15} is. */
    Optional<Expression> exact(Expression value) {
        if (!Casts.isFloating(value.type())) {
            return Optional.of(value);
        } else if (value instanceof Expression.Arithmetic sum) {
            return exact(sum.left()).flatMap(left -> exact(sum.right())
                    .map(right -> Expressions.arithmetic(sum.operator(), left, right)));
        } else if (value instanceof Expression.Conditional choice) {
            return exact(choice.then()).flatMap(then -> exact(choice.otherwise())
                    .flatMap(otherwise -> Expressions.conditional(choice.condition(), then, otherwise)));
        } else if (value instanceof Expression.Let let) {
            return exact(let.body()).map(body -> new Expression.Let(let.variable(), let.value(), body));
        } else if (value instanceof Expression.Coalesce first) {
            List<Expression> values = first.values().stream()
                    .flatMap(part -> exact(part).stream())
                    .toList();
            return values.size() == first.values().size() ? Expressions.coalesce(values) : Optional.empty();
        }
        return Optional.ofNullable(written.get(value)).map(Expressions::literal);
    }
}
