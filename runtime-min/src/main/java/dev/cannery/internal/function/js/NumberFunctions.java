package dev.cannery.internal.function.js;

import dev.cannery.internal.function.BuiltIn;
import dev.cannery.internal.function.Total;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/** The functions of {@code Number}. */
@BuiltIn("Number.*")
public final class NumberFunctions {
    private NumberFunctions() {}

    @Total
    public static boolean isNaN(@Nullable Object value) {
        return value instanceof Double number && number.isNaN();
    }

    @Total
    public static boolean isFinite(@Nullable Object value) {
        return value instanceof Double number && Double.isFinite(number);
    }

    @Total
    public static boolean isInteger(@Nullable Object value) {
        return value instanceof Double number && number % 1 == 0;
    }

    @Total
    public static boolean isSafeInteger(@Nullable Object value) {
        return value instanceof Double number && number % 1 == 0 && Math.abs(number) < 0x1p53;
    }

    @Total
    @BuiltIn({"Number.parseFloat", "parseFloat"})
    public static double parseFloat(String given) {
        String text = StringMethods.trimStart(given);
        int end = Numerals.decimalEnd(text);
        return end == 0 ? Double.NaN : Double.parseDouble(text.substring(0, end));
    }

    @Total
    @BuiltIn({"Number.parseInt", "parseInt"})
    public static double parseInt(String given, double base) {
        String signed = StringMethods.trimStart(given);
        String text = signed.substring(Numerals.signEnd(signed, 0));
        int asked = Coercions.int32(base);
        int start = (asked == 0 || asked == 16) && Numerals.radix(text) == 16 ? 2 : 0;
        int radix = start > 0 ? 16 : asked == 0 ? 10 : asked;
        int end = Numerals.digitsEnd(text, start, radix);
        double size = end == start ? Double.NaN : new BigInteger(text.substring(start, end), radix).doubleValue();
        return signed.startsWith("-") ? -size : size;
    }
}
