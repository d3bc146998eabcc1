package dev.cannery.internal.function.js;

import dev.cannery.api.data.BadRowException;
import dev.cannery.internal.function.BuiltIn;
import dev.cannery.internal.function.Total;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** The global functions. */
@BuiltIn("*")
public final class GlobalFunctions {
    private GlobalFunctions() {}

    @Total
    public static boolean isNaN(double number) {
        return Double.isNaN(number);
    }

    @Total
    public static boolean isFinite(double number) {
        return Double.isFinite(number);
    }

    @Total
    @BuiltIn("Array.isArray")
    public static boolean isArray(@Nullable Object value) {
        return value instanceof JsArray;
    }

    @BuiltIn("Number")
    public static double toNumber(@Nullable Object value) {
        return ((Number) Coercions.numeric(value)).doubleValue();
    }

    @BuiltIn("BigInt")
    public static Object toBigInt(@Nullable Object given) {
        Object value = Coercions.primitive(given, true);
        if (Undefined.isNullish(value)) {
            throw Errors.type("Cannot convert " + value + " to a BigInt.");
        }
        Object numeric = value instanceof String text ? Numerals.bigInt(text) : Coercions.numeric(value);
        if (numeric == null) {
            throw new BadRowException(Errors.reason("SyntaxError"), "Cannot convert " + value + " to a BigInt.");
        } else if (numeric instanceof Double number) {
            if (!NumberFunctions.isInteger(number)) {
                throw Errors.range("BigInt out of range");
            }
            return new BigDecimal(number).toBigInteger();
        }
        return numeric;
    }
}
