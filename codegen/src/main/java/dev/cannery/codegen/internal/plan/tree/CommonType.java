package dev.cannery.codegen.internal.plan.tree;

import dev.cannery.api.data.Kind;
import dev.cannery.api.data.Type;
import dev.cannery.internal.function.Conversions;
import java.util.List;

/** Values that stand in one place, as the results of a CASE do. To be chosen is not to be computed, so none may change. */
public final class CommonType {
    /** A double tells apart all decimals of so many digits. */
    private static final int DOUBLE_DIGITS = 15;

    private CommonType() {}

    /** Whether a number of this type may have more digits than a double. */
    public static boolean outgrowsDouble(Type type) {
        return type.kind() == Kind.DECIMAL
                ? type.precision() > DOUBLE_DIGITS
                : type.kind() == Kind.INTEGER && type.bits() == Long.SIZE;
    }

    /** The value for a place of the common type. Where that is a double, one that would lose digits is a bad row. */
    public static Expression as(Expression value, Type common) {
        boolean mayRound =
                Casts.isFloating(common) && outgrowsDouble(value.type()) && !(value instanceof Expression.Literal);
        return mayRound ? Overloads.call(Conversions.class, "sameDouble", value) : value;
    }

    public static List<Expression> as(List<Expression> values, Type common) {
        return values.stream().map(value -> as(value, common)).toList();
    }
}
