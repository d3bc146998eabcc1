package dev.cannery.internal.function.js;

import dev.cannery.api.data.Buffer;
import dev.cannery.internal.function.BuiltIn;
import dev.cannery.internal.function.Scratch;
import dev.cannery.internal.value.TextBuilder;
import dev.cannery.internal.value.Unscaled;
import java.math.BigDecimal;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/** The methods of numbers, and those that every value has. */
@BuiltIn(".*")
public final class ValueMethods {
    private ValueMethods() {}

    public static String toFixed(@Nullable Object self, double digits, @Scratch TextBuilder out) {
        if (!(self instanceof Double number)) {
            throw Errors.noMethod(self, "toFixed");
        }
        double scale = Coercions.integer(digits);
        if (scale < 0 || scale > 100) {
            throw Errors.range("toFixed() fraction digits need to be in range 0-100");
        } else if (number.isNaN() || Math.abs(number) >= 1e21) {
            return Coercions.text(number);
        }
        Buffer text = out.begin().buffer();
        if (number < 0) {
            text.append('-');
        }
        long rounded = Unscaled.of(Math.abs(number), (int) scale);
        if (rounded == Unscaled.NONE) {
            text.append(new BigDecimal(Math.abs(number))
                    .setScale((int) scale, RoundingMode.HALF_UP)
                    .toPlainString());
        } else {
            Unscaled.write(rounded, (int) scale, text);
        }
        return text.toString();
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
