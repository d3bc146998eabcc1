package dev.cannery.internal.function.js;

import dev.cannery.api.data.TextCell;
import dev.cannery.internal.function.Total;
import dev.cannery.internal.value.text.TextValues;
import java.math.BigInteger;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The specification's conversions between types. */
public final class Coercions {
    private Coercions() {}

    @Total
    public static boolean truthy(@Nullable Object value) {
        if (value instanceof Boolean truth) {
            return truth;
        } else if (value instanceof String text) {
            return !text.isEmpty();
        } else if (value instanceof Double number) {
            return truthy(number.doubleValue());
        }
        return value instanceof BigInteger big ? big.signum() != 0 : !Undefined.isNullish(value);
    }

    @Total
    public static boolean truthy(double number) {
        return number != 0 && !Double.isNaN(number);
    }

    @Total
    public static boolean hasText(TextCell text) {
        return text.length() > 0;
    }

    public static double number(@Nullable Object value) {
        if (value instanceof Double number) {
            return number;
        } else if (value == null) {
            return 0;
        } else if (value instanceof String text) {
            return Numerals.number(text);
        } else if (value instanceof Boolean truth) {
            return truth ? 1 : 0;
        } else if (value instanceof BigInteger) {
            throw Errors.type("Cannot convert a BigInt value to a number.");
        }
        return value == Undefined.VALUE ? Double.NaN : number(primitive(value, true));
    }

    /** A number or a BigInt. */
    public static Object numeric(@Nullable Object value) {
        Object primitive = primitive(value, true);
        return primitive instanceof Number ? primitive : (Object) number(primitive);
    }

    public static String text(@Nullable Object value) {
        if (value instanceof String text) {
            return text;
        } else if (value instanceof Double number) {
            return text(number.doubleValue());
        }
        return String.valueOf(primitive(value, false));
    }

    @Total
    public static String text(double number) {
        return TextValues.format(number);
    }

    /** The receiver of a method that only strings have. */
    public static String receiver(@Nullable Object value, String method) {
        if (value instanceof String text) {
            return text;
        }
        throw Errors.noMethod(value, method);
    }

    @Total
    public static String typeOf(@Nullable Object value) {
        if (value instanceof Opaque) {
            return "function";
        } else if (value == null || value instanceof JsObject) {
            return "object";
        }
        return value == Undefined.VALUE
                ? "undefined"
                : Prototypes.classOf(value).toLowerCase(Locale.ROOT);
    }

    static @Nullable Object primitive(@Nullable Object value, boolean preferNumber) {
        if (!(value instanceof JsObject object)) {
            return value;
        } else if (preferNumber && object instanceof JsDate date) {
            return date.time;
        } else if (object.has("toString")) { // Data that hides the method.
            throw Errors.type("Cannot convert object to primitive value");
        } else if (object instanceof JsArray) {
            return ArrayMethods.join(object, ",");
        }
        return object.getClass() == JsObject.class ? "[object Object]" : object.toString();
    }

    /** The number without its fraction; NaN gives 0. */
    static double integer(double number) {
        return Double.isNaN(number) ? 0 : MathFunctions.trunc(number) + 0.0;
    }

    static int int32(double number) {
        return (int) (long) (Math.abs(number) < 0x1p63 ? number : number % 0x1p32);
    }

    /** A position from 0 to the length. */
    static int clamp(double position, int length) {
        return (int) Math.max(0, Math.min(integer(position), length));
    }

    /** As {@link #clamp}, but a negative position counts from the end. */
    static int relative(double position, int length) {
        return clamp(integer(position) < 0 ? integer(position) + length : position, length);
    }

    static double numberOr(@Nullable Object value, double ifUndefined) {
        return value == Undefined.VALUE ? ifUndefined : number(value);
    }
}
