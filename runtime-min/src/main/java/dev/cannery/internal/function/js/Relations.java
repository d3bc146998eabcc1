package dev.cannery.internal.function.js;

import dev.cannery.internal.function.Total;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Equality and order. */
public final class Relations {
    private Relations() {}

    /** {@code ===} */
    @Total
    public static boolean same(@Nullable Object left, @Nullable Object right) {
        return (left instanceof Double x && right instanceof Double y)
                ? x.doubleValue() == y.doubleValue()
                : Objects.equals(left, right);
    }

    /** {@code ==} */
    public static boolean alike(@Nullable Object left, @Nullable Object right) {
        if (Undefined.isNullish(left) || Undefined.isNullish(right)) {
            return Undefined.isNullish(left) && Undefined.isNullish(right);
        } else if (left instanceof JsObject && right instanceof JsObject) {
            return same(left, right);
        }
        return order(Coercions.primitive(left, false), Coercions.primitive(right, false)) == 0;
    }

    /** Below, at or above zero as the left value is below, at or above the right one; NaN if they have no order. */
    public static double order(@Nullable Object left, @Nullable Object right) {
        Object first = Coercions.primitive(left, true);
        Object second = Coercions.primitive(right, true);
        if (first instanceof String x && second instanceof String y) {
            return x.compareTo(y);
        } else if (first instanceof BigInteger x) {
            return orderBigInt(x, second);
        } else if (second instanceof BigInteger y) {
            return -orderBigInt(y, first);
        }
        double x = Coercions.number(first);
        double y = Coercions.number(second);
        return x == y ? 0 : x - y;
    }

    private static double orderBigInt(BigInteger left, @Nullable Object right) {
        Object other = right instanceof String text ? Numerals.bigInt(text) : Coercions.numeric(right);
        if (other instanceof Double number) {
            return Double.isFinite(number) ? new BigDecimal(left).compareTo(new BigDecimal(number)) : -number;
        }
        return other == null ? Double.NaN : left.compareTo((BigInteger) other);
    }
}
