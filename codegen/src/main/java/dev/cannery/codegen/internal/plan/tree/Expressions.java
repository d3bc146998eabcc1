package dev.cannery.codegen.internal.plan.tree;

import dev.cannery.api.data.Kind;
import dev.cannery.api.data.Type;
import dev.cannery.codegen.internal.plan.tree.Expression.Arithmetic;
import dev.cannery.codegen.internal.plan.tree.Expression.Literal;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;

/** Builds the expressions whose types follow from their parts, by the rules that all front ends share. */
public final class Expressions {
    /** The null that has no type of its own, and takes that of the values beside it. */
    public static final Literal NULL = new Literal(Type.JSON, null);

    private Expressions() {}

    public static Literal literal(boolean value) {
        return new Literal(Type.BOOLEAN.notNull(), value);
    }

    public static Literal literal(long value) {
        return new Literal(Type.BIGINT.notNull(), value);
    }

    public static Literal literal(double value) {
        return new Literal(Type.DOUBLE.notNull(), value);
    }

    public static Literal literal(String value) {
        return new Literal(Type.STRING.notNull(), value);
    }

    /** A decimal with the digits that were written, of which there must be no more than a decimal may have. */
    public static Literal literal(BigDecimal value) {
        int scale = Math.max(value.scale(), 0);
        return new Literal(DecimalTypes.holding(value, scale).notNull(), value.setScale(scale));
    }

    public static boolean isNull(Expression value) {
        return value instanceof Literal literal && literal.value() == null;
    }

    public static boolean anyNullable(List<? extends Expression> values) {
        return values.stream().anyMatch(value -> value.type().isNullable());
    }

    /**
     * Arithmetic on two numbers. It is on doubles if either is one, else on decimals if either is one or only one is a
     * {@code bigint unsigned}, else on integers.
     */
    public static Arithmetic arithmetic(Arithmetic.Operator operator, Expression left, Expression right) {
        Type first = left.type();
        Type second = right.type();
        Type type;
        if (Casts.isFloating(first) || Casts.isFloating(second)) {
            type = Type.DOUBLE;
        } else if (first.kind() == Kind.DECIMAL
                || second.kind() == Kind.DECIMAL
                || first.isUnsignedBigint() != second.isUnsignedBigint()) {
            type = DecimalTypes.result(operator, left, right);
        } else {
            type = first.isUnsignedBigint() ? Type.BIGINT_UNSIGNED : Type.BIGINT;
        }
        return new Arithmetic(operator, left, right, type.withNullable(first.isNullable() || second.isNullable()));
    }

    /**
     * The type in which all these values can stand, if there is one. A null, an empty array and an empty map take the
     * type of the others, and beside a decimal an integer constant counts only with its own digits.
     */
    public static Optional<Type> commonType(List<? extends Expression> values) {
        List<? extends Expression> typed =
                values.stream().filter(value -> !isUntyped(value)).toList();
        boolean decimal = typed.stream().anyMatch(value -> value.type().kind() == Kind.DECIMAL);
        Optional<Type> common = typed.stream().findFirst().map(value -> own(value, decimal));
        for (Expression value : typed) {
            common = common.flatMap(type -> Casts.common(type, own(value, decimal)));
        }
        for (Expression value : values) {
            if (isUntyped(value) && !isNull(value)) {
                common = typed.isEmpty() && common.isEmpty()
                        ? Optional.of(value.type())
                        : common.filter(type -> type.kind() == value.type().kind()
                                || type.kind() == Kind.JSON
                                || type.kind() == Kind.STRUCT);
            }
        }
        return common.or(() -> typed.isEmpty() ? Optional.of(Type.JSON) : Optional.empty())
                .map(type -> type.withNullable(values.isEmpty() || anyNullable(values)));
    }

    private static boolean isUntyped(Expression value) {
        return (isNull(value) && value.type().kind() == Kind.JSON)
                || (value instanceof Expression.ArrayOf array
                        && array.elements().isEmpty())
                || (value instanceof Expression.MapOf map && map.keys().isEmpty());
    }

    private static Type own(Expression value, boolean besideDecimal) {
        return besideDecimal && value instanceof Literal literal && literal.value() instanceof Long number
                ? literal(BigDecimal.valueOf(number)).type()
                : value.type();
    }

    /** Empty if the branches have no common type. */
    public static Optional<Expression> conditional(Expression condition, Expression then, Expression otherwise) {
        return commonType(List.of(then, otherwise))
                .map(type -> new Expression.Conditional(condition, then, otherwise, type));
    }

    /** Empty if the values have no common type. */
    public static Optional<Expression> coalesce(List<Expression> values) {
        boolean nullable = values.stream().allMatch(value -> value.type().isNullable());
        return commonType(values).map(type -> new Expression.Coalesce(values, type.withNullable(nullable)));
    }
}
