package dev.cannery.codegen.internal.plan.tree;

import dev.cannery.api.data.Kind;
import dev.cannery.api.data.Type;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.Optional;

/** The types of exact results: the least precision that always fits. Integers count as decimals of scale 0. */
public final class DecimalTypes {
    private static final int LEAST_QUOTIENT_SCALE = 6;

    private DecimalTypes() {}

    /** The scale of a result, which for a product can be more than any decimal may have. */
    public static int scale(Expression.Arithmetic.Operator operator, Type left, Type right) {
        int larger = Math.max(scale(left), scale(right));
        return switch (operator) {
            case ADD, SUBTRACT, REMAINDER -> larger;
            case MULTIPLY -> scale(left) + scale(right);
            case DIVIDE -> Math.max(larger, LEAST_QUOTIENT_SCALE);
        };
    }

    static Type result(Expression.Arithmetic.Operator operator, Expression left, Expression right) {
        int scale = scale(operator, left.type(), right.type());
        BigDecimal greatest =
                switch (operator) {
                    case ADD, SUBTRACT -> greatest(left).add(greatest(right));
                    case MULTIPLY -> greatest(left).multiply(greatest(right));
                    case DIVIDE -> greatest(left).divide(least(right), scale, RoundingMode.HALF_UP);
                    case REMAINDER -> greatest(left).min(greatest(right));
                };
        return holding(greatest, scale);
    }

    /** The narrowest decimal of this scale that holds a number, or else the widest there is. */
    public static Type holding(BigDecimal number, int scale) {
        int digits = Math.max(number.setScale(scale, RoundingMode.UP).precision(), scale);
        return Type.decimal(Math.min(digits, Type.MAX_PRECISION), Math.min(scale, Type.MAX_PRECISION));
    }

    public static int scale(Type type) {
        return type.kind() == Kind.DECIMAL ? type.scale() : 0;
    }

    /** The greatest magnitude of an integer or decimal type. */
    public static BigDecimal greatest(Type type) {
        if (type.kind() == Kind.DECIMAL) {
            return new BigDecimal(BigInteger.TEN.pow(type.precision()).subtract(BigInteger.ONE), type.scale());
        }
        return new BigDecimal(
                type.isUnsigned()
                        ? BigInteger.TWO.pow(type.bits()).subtract(BigInteger.ONE)
                        : BigInteger.TWO.pow(type.bits() - 1));
    }

    /** The greatest magnitude of an integer or decimal value. */
    public static BigDecimal greatest(Expression value) {
        return constant(value).orElseGet(() -> greatest(value.type()));
    }

    private static BigDecimal least(Expression divisor) {
        return constant(divisor)
                .filter(number -> number.signum() != 0)
                .orElseGet(() -> BigDecimal.valueOf(1, scale(divisor.type())));
    }

    private static Optional<BigDecimal> constant(Expression value) {
        return value instanceof Expression.Literal literal && literal.value() instanceof Number number
                ? Optional.of(new BigDecimal(number.toString()).abs())
                : Optional.empty();
    }
}
