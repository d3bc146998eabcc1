package dev.cannery.internal.function.js;

import dev.cannery.internal.function.BuiltIn;
import java.math.BigDecimal;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/** The methods of numbers, and those that every value has. */
@BuiltIn(".*")
public final class ValueMethods {
    private ValueMethods() {}

    public static String toFixed(@Nullable Object self, double digits) {
        if (!(self instanceof Double number)) {
            throw Errors.noMethod(self, "toFixed");
        }
        double scale = Coercions.integer(digits);
        if (scale < 0 || scale > 100) {
            throw Errors.range("toFixed() fraction digits need to be in range 0-100");
        } else if (number.isNaN() || Math.abs(number) >= 1e21) {
            return Coercions.text(number);
        }
        return (number < 0 ? "-" : "")
                + new BigDecimal(Math.abs(number))
                        .setScale((int) scale, RoundingMode.HALF_UP)
                        .toPlainString();
    }

    public static String toString(@Nullable Object self) {
        if (Undefined.isNullish(self)) {
            throw Errors.noMethod(self, "toString");
        }
        return Coercions.text(self);
    }

    public static boolean hasOwnProperty(@Nullable Object self, String key) {
        if (Undefined.isNullish(self) || (self instanceof JsObject object && object.has("hasOwnProperty"))) {
            throw Errors.noMethod(self, "hasOwnProperty");
        }
        return Members.hasOwn(self, key);
    }
}
