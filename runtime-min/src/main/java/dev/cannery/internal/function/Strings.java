package dev.cannery.internal.function;

import dev.cannery.api.data.BadRowException;
import dev.cannery.api.data.Kind;
import dev.cannery.api.data.Type;
import dev.cannery.internal.function.TypeRule.CallSite;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** The rest of CEL's strings extension, beside {@link Slices}. Positions count code points. */
@BuiltIn(".*")
public final class Strings {
    private static final String ESCAPED = "\007\b\f\n\r\t\013\\\"";
    private static final String ESCAPES = "abfnrtv\\\"";

    private Strings() {}

    @Total
    public static long indexOf(String text, String part) {
        return position(text, text.indexOf(part));
    }

    public static long indexOf(String text, String part, long from) {
        return position(text, text.indexOf(part, unit(text, from)));
    }

    @Total
    public static long lastIndexOf(String text, String part) {
        return position(text, text.lastIndexOf(part));
    }

    public static long lastIndexOf(String text, String part, long from) {
        return position(text, text.lastIndexOf(part, unit(text, from)));
    }

    private static int position(String text, int unit) {
        return unit < 0 ? -1 : text.codePointCount(0, unit);
    }

    private static int unit(String text, long position) {
        if (position < 0 || position > text.codePointCount(0, text.length())) {
            throw new BadRowException("index out of range for the text", position);
        }
        return text.offsetByCodePoints(0, (int) position);
    }

    @Total
    public static String replace(String text, String part, String replacement) {
        return replace(text, part, replacement, -1);
    }

    /** Replaces at most {@code limit} times, or always if that is negative. */
    @Total
    public static String replace(String text, String part, String replacement, long limit) {
        StringBuilder result = new StringBuilder();
        int copied = 0;
        int at = text.indexOf(part);
        for (long done = 0; at >= 0 && done != limit; done++) {
            result.append(text, copied, at).append(replacement);
            copied = at + part.length();
            at = next(text, part, copied);
        }
        return result.append(text, copied, text.length()).toString();
    }

    @Total
    public static List<String> split(String text, String separator) {
        return split(text, separator, -1);
    }

    /** Gives at most {@code limit} parts, or all if that is negative. An empty separator parts every character. */
    @Total
    public static List<String> split(String text, String separator, long limit) {
        List<String> parts = new ArrayList<>();
        if (limit == 0 || (text.isEmpty() && separator.isEmpty())) {
            return parts;
        }
        int from = 0;
        for (int at = next(text, separator, 0);
                at >= 0 && at < text.length() && parts.size() + 1 != limit;
                at = next(text, separator, from)) {
            parts.add(text.substring(from, at));
            from = at + separator.length();
        }
        parts.add(text.substring(from));
        return parts;
    }

    /** The next place of a part. The empty one stands after every character. */
    private static int next(String text, String part, int from) {
        if (part.isEmpty()) {
            return from < text.length() ? text.offsetByCodePoints(from, 1) : -1;
        }
        return text.indexOf(part, from);
    }

    @TypeRule("ofTexts")
    public static @Nullable String join(List<?> parts) {
        return join(parts, "");
    }

    /** Null if a part is. */
    public static @Nullable String join(List<?> parts, String separator) {
        StringJoiner joined = new StringJoiner(separator);
        for (Object part : parts) {
            if (part == null) {
                return null;
            }
            joined.add(Values.expect(String.class, part));
        }
        return joined.toString();
    }

    static Type ofTexts(CallSite call) {
        call.requireElements(0, Kind.STRING::equals);
        return call.result();
    }

    @Total
    public static String reverse(String text) {
        return new StringBuilder(text).reverse().toString();
    }

    /** The text as a CEL literal. */
    @Total
    @BuiltIn("strings.quote")
    public static String quote(String text) {
        StringBuilder quoted = new StringBuilder("\"");
        for (int i = 0; i < text.length(); i++) {
            int escape = ESCAPED.indexOf(text.charAt(i));
            if (escape < 0) {
                quoted.append(text.charAt(i));
            } else {
                quoted.append('\\').append(ESCAPES.charAt(escape));
            }
        }
        return quoted.append('"').toString();
    }
}
