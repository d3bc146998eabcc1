package dev.cannery.internal.function.js;

import dev.cannery.internal.function.BuiltIn;
import dev.cannery.internal.function.Total;
import dev.cannery.internal.value.LowerCase;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The methods of strings. Positions count UTF-16 units, in Java as in JavaScript. */
@BuiltIn("string#*")
public final class StringMethods {
    /** The engine's limit. */
    static final int LONGEST = (1 << 30) - 25;

    private StringMethods() {}

    @Total
    public static String toUpperCase(String text) {
        return text.toUpperCase(Locale.ROOT);
    }

    @Total
    public static String toLowerCase(String text) {
        return LowerCase.of(text);
    }

    @Total
    public static String trim(String text) {
        return trimEnd(trimStart(text));
    }

    @Total
    public static String trimStart(String text) {
        int start = 0;
        while (start < text.length() && isSpace(text.charAt(start))) {
            start++;
        }
        return text.substring(start);
    }

    @Total
    public static String trimEnd(String text) {
        int end = text.length();
        while (end > 0 && isSpace(text.charAt(end - 1))) {
            end--;
        }
        return text.substring(0, end);
    }

    private static boolean isSpace(char unit) {
        return unit < 128
                ? unit == ' ' || (unit >= '\t' && unit <= '\r')
                : unit == 0xFEFF || Character.isSpaceChar(unit);
    }

    public static Object at(String text, double position) {
        double index = Coercions.integer(position);
        String found = charAt(text, index < 0 ? index + text.length() : index);
        return found.isEmpty() ? Undefined.VALUE : found;
    }

    @Total
    public static String charAt(String text, double position) {
        double index = Coercions.integer(position);
        return index >= 0 && index < text.length() ? String.valueOf(text.charAt((int) index)) : "";
    }

    @Total
    public static double charCodeAt(String text, double position) {
        double index = Coercions.integer(position);
        return index >= 0 && index < text.length() ? text.charAt((int) index) : Double.NaN;
    }

    public static Object codePointAt(String text, double position) {
        double index = Coercions.integer(position);
        return index >= 0 && index < text.length() ? (Object) (double) text.codePointAt((int) index) : Undefined.VALUE;
    }

    public static String concat(String text, @Nullable Object... others) {
        StringBuilder joined = new StringBuilder(text);
        for (Object other : Members.flatten(others)) {
            joined.append(Coercions.text(other));
        }
        return joined.toString();
    }

    @Total
    public static boolean includes(String text, String part, double from) {
        return indexOf(text, part, from) >= 0;
    }

    @Total
    public static double indexOf(String text, String part, double from) {
        return text.indexOf(part, Coercions.clamp(from, text.length()));
    }

    @Total
    public static double lastIndexOf(String text, String part, double from) {
        return text.lastIndexOf(part, Double.isNaN(from) ? text.length() : Coercions.clamp(from, text.length()));
    }

    @Total
    public static boolean startsWith(String text, String part, double from) {
        return text.startsWith(part, Coercions.clamp(from, text.length()));
    }

    public static boolean endsWith(String text, String part, @Nullable Object end) {
        return text.startsWith(
                part, Coercions.clamp(Coercions.numberOr(end, text.length()), text.length()) - part.length());
    }

    public static String slice(String text, double start, @Nullable Object end) {
        int from = Coercions.relative(start, text.length());
        return text.substring(
                from, Math.max(from, Coercions.relative(Coercions.numberOr(end, text.length()), text.length())));
    }

    public static String substring(String text, double start, @Nullable Object end) {
        int from = Coercions.clamp(start, text.length());
        int to = Coercions.clamp(Coercions.numberOr(end, text.length()), text.length());
        return text.substring(Math.min(from, to), Math.max(from, to));
    }

    public static String substr(String text, double start, @Nullable Object count) {
        int from = Coercions.relative(start, text.length());
        return text.substring(
                from, from + Coercions.clamp(Coercions.numberOr(count, text.length()), text.length() - from));
    }

    public static String padStart(String text, double length, @Nullable Object filler) {
        return padding(text, length, filler).concat(text);
    }

    public static String padEnd(String text, double length, @Nullable Object filler) {
        return text.concat(padding(text, length, filler));
    }

    private static String padding(String text, double length, @Nullable Object filler) {
        double missing = Coercions.integer(length) - text.length();
        String unit = missing <= 0 ? "" : filler == Undefined.VALUE ? " " : Coercions.text(filler);
        return unit.isEmpty()
                ? ""
                : repeat(unit, Math.ceil(missing / unit.length())).substring(0, (int) missing);
    }

    public static String repeat(String text, double count) {
        double times = Coercions.integer(count);
        if (times < 0 || Double.isInfinite(times)) {
            throw Errors.range("illegal repeat count");
        } else if (times * text.length() > LONGEST) {
            throw Errors.range("Invalid string length");
        }
        return text.repeat((int) times);
    }

    public static Object split(String text, @Nullable Object separator, @Nullable Object limit) {
        long most = Integer.toUnsignedLong(Coercions.int32(Coercions.numberOr(limit, -1)));
        String mark = Coercions.text(separator);
        JsArray parts = new JsArray();
        int from = 0;
        if (mark.isEmpty()) {
            for (; from < text.length() && from < most; from++) {
                parts.elements.add(text.substring(from, from + 1));
            }
            return parts;
        }
        while (from <= text.length() && parts.elements.size() < most) {
            int found = separator == Undefined.VALUE ? -1 : text.indexOf(mark, from);
            int end = found < 0 ? text.length() : found;
            parts.elements.add(text.substring(from, end));
            from = end + mark.length();
        }
        return parts;
    }

    @Total
    public static String replace(String text, String part, String template) {
        return replace(text, part, template, false);
    }

    @Total
    public static String replaceAll(String text, String part, String template) {
        return replace(text, part, template, true);
    }

    private static String replace(String text, String part, String template, boolean all) {
        StringBuilder out = new StringBuilder();
        int done = 0;
        for (int at = text.indexOf(part); at >= 0; ) {
            substitute(template, text, new int[] {at, at + part.length()}, out.append(text, done, at));
            done = at + part.length();
            int next = Math.max(done, at + 1);
            at = all && next <= text.length() ? text.indexOf(part, next) : -1;
        }
        return out.append(text, done, text.length()).toString();
    }

    /** Appends a replacement with its {@code $} patterns filled in. {@code groups} holds starts and ends, the match's first. */
    static void substitute(String template, String text, int[] groups, StringBuilder out) {
        int i = 0;
        while (i < template.length()) {
            char next = template.charAt(i) == '$' && i + 1 < template.length() ? template.charAt(i + 1) : ' ';
            int end = Math.min(Numerals.digitsEnd(template, i + 1, 10), i + 3);
            if (Character.isDigit(next) && end > i + 1) {
                end = Integer.parseInt(template, i + 1, end, 10) < groups.length / 2 ? end : i + 2;
                int group = Integer.parseInt(template, i + 1, end, 10);
                if (group == 0 || group >= groups.length / 2) {
                    out.append(template, i, end);
                } else if (groups[2 * group] >= 0) {
                    out.append(text, groups[2 * group], groups[2 * group + 1]);
                }
                i = end;
                continue;
            }
            switch (next) {
                case '$' -> out.append('$');
                case '&' -> out.append(text, groups[0], groups[1]);
                case '`' -> out.append(text, 0, groups[0]);
                case '\'' -> out.append(text, groups[1], text.length());
                default -> {
                    out.append(template.charAt(i++));
                    continue;
                }
            }
            i += 2;
        }
    }
}
