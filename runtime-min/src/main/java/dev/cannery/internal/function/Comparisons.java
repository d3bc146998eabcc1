package dev.cannery.internal.function;

import static java.util.Objects.requireNonNull;

import dev.cannery.api.data.Cell;
import dev.cannery.api.data.DateCell;
import dev.cannery.api.data.DecimalCell;
import dev.cannery.api.data.DoubleCell;
import dev.cannery.api.data.IntegerCell;
import dev.cannery.api.data.TextCell;
import dev.cannery.api.data.TimestampCell;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalTime;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Equality and order. An order is negative, zero or positive; where it is a {@code double} it is NaN if either number
 * is, so that comparing it with zero gives IEEE 754's answer.
 */
public final class Comparisons {
    private static final double TWO_TO_THE_63 = 0x1p63;

    private Comparisons() {}

    public static int instants(long seconds, int nanos, long otherSeconds, int otherNanos) {
        return seconds == otherSeconds ? Integer.compare(nanos, otherNanos) : Long.compare(seconds, otherSeconds);
    }

    /** Exact, but that the greatest integer counts as equal to the double just above it, as CEL says. */
    public static double integerToDouble(long integer, double real) {
        double near = (double) integer;
        return near == real ? Long.compare(integer, (long) real) : near - real;
    }

    public static int integerToUnsigned(long integer, long unsigned) {
        return integer < 0 ? -1 : Long.compareUnsigned(integer, unsigned);
    }

    public static double unsignedToDouble(long unsigned, double real) {
        if (unsigned >= 0) {
            return real >= TWO_TO_THE_63 ? -1 : integerToDouble(unsigned, real);
        }
        return real < TWO_TO_THE_63 ? 1 : integerToDouble(unsigned & Long.MAX_VALUE, real - TWO_TO_THE_63);
    }

    /** Where the decimal reads as this very double, the double counts with the digits with which it is written. */
    public static double decimalToDouble(DecimalCell decimal, double real) {
        double near = Decimals.toDouble(decimal);
        if (near != real || Decimals.isWrittenAsItsDouble(decimal)) {
            return near == real ? 0 : near - real;
        }
        return decimal.get().compareTo(Decimals.exact(real));
    }

    /** Two cells of one type, neither of them null. */
    public static double cells(Cell left, Cell right) {
        if (left instanceof IntegerCell first && right instanceof IntegerCell second) {
            return left.type().isUnsigned()
                    ? Long.compareUnsigned(first.get(), second.get())
                    : Long.compare(first.get(), second.get());
        } else if (left instanceof DoubleCell first && right instanceof DoubleCell second) {
            return first.get() == second.get() ? 0 : first.get() - second.get();
        } else if (left instanceof DecimalCell first && right instanceof DecimalCell second) {
            return WideDecimals.compare(first, second);
        } else if (left instanceof TextCell first && right instanceof TextCell second) {
            return Slices.compare(first, second);
        } else if (left instanceof DateCell first && right instanceof DateCell second) {
            return Integer.compare(first.epochDay(), second.epochDay());
        } else if (left instanceof TimestampCell first && right instanceof TimestampCell second) {
            return instants(first.epochSecond(), first.nano(), second.epochSecond(), second.nano());
        }
        return order(requireNonNull(Values.of(left)), requireNonNull(Values.of(right)));
    }

    /** By code point, where {@link String#compareTo} goes by UTF-16 unit. */
    public static int strings(String left, String right) {
        for (int i = 0; i < left.length() && i < right.length(); i++) {
            if (left.charAt(i) != right.charAt(i)) {
                return Integer.compare(left.codePointAt(i), right.codePointAt(i));
            }
        }
        return Integer.compare(left.length(), right.length());
    }

    public static boolean equal(@Nullable Object left, @Nullable Object right) {
        if (left == null || right == null) {
            return left == null && right == null;
        } else if (left instanceof Number first && right instanceof Number second) {
            return numbers(first, second) == 0;
        } else if (left instanceof byte[] first && right instanceof byte[] second) {
            return Arrays.equals(first, second);
        } else if (left instanceof List<?> first && right instanceof List<?> second) {
            boolean equal = first.size() == second.size();
            for (int i = 0; equal && i < first.size(); i++) {
                equal = equal(first.get(i), second.get(i));
            }
            return equal;
        } else if (left instanceof Map<?, ?> first && right instanceof Map<?, ?> second) {
            for (Map.Entry<?, ?> entry : first.entrySet()) {
                Object key = Containers.find(second, entry.getKey());
                if (key == null || !equal(entry.getValue(), second.get(key))) {
                    return false;
                }
            }
            return first.size() == second.size();
        }
        return Values.plain(left).equals(Values.plain(right));
    }

    public static double order(Object leftValue, Object rightValue) {
        if (leftValue instanceof Number first && rightValue instanceof Number second) {
            return numbers(first, second);
        }
        Object left = Values.plain(leftValue);
        Object right = Values.plain(rightValue);
        if (left instanceof String first && right instanceof String second) {
            return strings(first, second);
        } else if (left instanceof byte[] first && right instanceof byte[] second) {
            return Arrays.compareUnsigned(first, second);
        } else if (left instanceof Boolean first && right instanceof Boolean second) {
            return first.compareTo(second);
        } else if (left instanceof Instant first && right instanceof Instant second) {
            return first.compareTo(second);
        } else if (left instanceof Duration first && right instanceof Duration second) {
            return first.compareTo(second);
        } else if (left instanceof LocalTime first && right instanceof LocalTime second) {
            return first.compareTo(second);
        }
        throw Values.unsupported("an ordering", left, right);
    }

    private static double numbers(Number left, Number right) {
        if (left instanceof Long first && right instanceof Long second) {
            return first.compareTo(second);
        } else if (right instanceof Double real) {
            return toDouble(left instanceof JsonNumber json ? json.plain() : left, real);
        } else if (left instanceof Double) {
            return -numbers(right, left);
        }
        return Decimals.exact(left).compareTo(Decimals.exact(right));
    }

    private static double toDouble(Number left, double right) {
        if (left instanceof Long integer) {
            return integerToDouble(integer, right);
        } else if (left instanceof BigInteger unsigned) {
            return unsignedToDouble(unsigned.longValue(), right);
        } else if (left instanceof BigDecimal decimal && decimal.doubleValue() == right) {
            return decimal.compareTo(Decimals.exact(right));
        }
        return left.doubleValue() == right ? 0 : left.doubleValue() - right;
    }
}
