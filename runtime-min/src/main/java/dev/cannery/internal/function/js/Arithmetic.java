package dev.cannery.internal.function.js;

import dev.cannery.api.data.BadRowException;
import dev.cannery.internal.function.Once;
import dev.cannery.internal.function.Total;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/** The operators on numbers and BigInts, and the joining of strings. */
public final class Arithmetic {
    /** The function that a script on the engine calls in the place of {@code **}. */
    public static final String POWER = "cannery$power";

    private Arithmetic() {}

    @Total
    public static String concat(String left, String right) {
        return left.concat(right);
    }

    public static Object add(@Nullable Object left, @Nullable Object right) {
        if (left instanceof Double first && right instanceof Double second) {
            return first + second;
        }
        Object first = Coercions.primitive(left, false);
        Object second = Coercions.primitive(right, false);
        return first instanceof String || second instanceof String
                ? Coercions.text(first).concat(Coercions.text(second))
                : apply("+", first, second);
    }

    /** The operand of an operator whose other operand is a number. */
    public static double besideNumber(@Nullable Object value) {
        if (value instanceof BigInteger) {
            throw mixed();
        }
        return Coercions.number(value);
    }

    /** A binary operator on values that may be BigInts. */
    public static Object apply(String operator, @Nullable Object left, @Nullable Object right) {
        Object first = Coercions.numeric(left);
        Object second = Coercions.numeric(right);
        if (first instanceof Double x && second instanceof Double y) {
            return onNumbers(operator, x, y);
        } else if (first instanceof BigInteger x && second instanceof BigInteger y) {
            try {
                return onBigInts(operator, x, y);
            } catch (ArithmeticException e) {
                throw Errors.range(y.signum() == 0 ? "Division by zero" : "BigInt out of range");
            }
        }
        throw mixed();
    }

    @Total
    public static double onNumbers(String operator, double x, double y) {
        return switch (operator) {
            case "+" -> x + y;
            case "-" -> x - y;
            case "*" -> x * y;
            case "/" -> x / y;
            case "%" -> x % y;
            case "**" -> MathFunctions.pow(x, y);
            case "&" -> Coercions.int32(x) & Coercions.int32(y);
            case "|" -> Coercions.int32(x) | Coercions.int32(y);
            case "^" -> Coercions.int32(x) ^ Coercions.int32(y);
            case "<<" -> Coercions.int32(x) << Coercions.int32(y);
            case ">>" -> Coercions.int32(x) >> Coercions.int32(y);
            case ">>>" -> (double) Integer.toUnsignedLong(Coercions.int32(x) >>> Coercions.int32(y));
            default -> throw new IllegalArgumentException(operator);
        };
    }

    private static BigInteger onBigInts(String operator, BigInteger x, BigInteger y) {
        return switch (operator) {
            case "+" -> x.add(y);
            case "-" -> x.subtract(y);
            case "*" -> x.multiply(y);
            case "/" -> x.divide(y);
            case "%" -> x.remainder(y);
            case "**" -> x.pow(x.abs().bitLength() <= 1 && y.signum() > 0 ? (y.testBit(0) ? 1 : 2) : y.intValueExact());
            case "&" -> x.and(y);
            case "|" -> x.or(y);
            case "^" -> x.xor(y);
            case "<<" -> shift(x, y);
            case ">>" -> shift(x, y.negate());
            default -> throw Errors.type("BigInts have no unsigned right shift, use >> instead");
        };
    }

    private static BigInteger shift(BigInteger x, BigInteger left) {
        return x.signum() == 0
                ? x
                : x.shiftLeft(left.max(BigInteger.valueOf(-Integer.MAX_VALUE)).intValueExact());
    }

    /** A whole number, of the same type as a number or a BigInt. Unary operators are binary ones with such an operand. */
    @Total
    public static Object like(@Nullable Object numeric, double whole) {
        return numeric instanceof BigInteger ? BigInteger.valueOf((long) whole) : (Object) whole;
    }

    @Once
    public static Object bigInt(String digits) {
        return new BigInteger(digits);
    }

    private static BadRowException mixed() {
        return Errors.type("Cannot mix BigInt and other types, use explicit conversions.");
    }
}
