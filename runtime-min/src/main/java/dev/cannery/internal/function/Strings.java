package dev.cannery.internal.function;

import dev.cannery.api.data.ArrayCell;
import dev.cannery.api.data.Buffer;
import dev.cannery.api.data.Kind;
import dev.cannery.api.data.TextCell;
import dev.cannery.api.data.Type;
import dev.cannery.internal.function.TypeRule.CallSite;
import dev.cannery.internal.value.TextBuilder;
import dev.cannery.internal.value.Unicode;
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
    public static long indexOf(TextCell text, TextCell part) {
        return CodePoints.position(text, CodePoints.find(text, text.offset(), part));
    }

    public static long indexOf(TextCell text, TextCell part, long from) {
        return CodePoints.position(text, CodePoints.find(text, Slices.skip(text, text.offset(), from, from), part));
    }

    @Total
    public static long lastIndexOf(TextCell text, TextCell part) {
        return CodePoints.position(text, CodePoints.findLast(text, CodePoints.end(text), part));
    }

    public static long lastIndexOf(TextCell text, TextCell part, long from) {
        return CodePoints.position(text, CodePoints.findLast(text, Slices.skip(text, text.offset(), from, from), part));
    }

    @Total
    public static void replace(
            TextCell text, TextCell part, TextCell replacement, TextCell result, @Scratch TextBuilder out) {
        replace(text, part, replacement, -1, result, out);
    }

    /** Replaces at most {@code limit} times, or always if that is negative. */
    @Total
    public static void replace(
            TextCell text, TextCell part, TextCell replacement, long limit, TextCell result, @Scratch TextBuilder out) {
        int copied = text.offset();
        int at = CodePoints.find(text, copied, part);
        out.begin();
        for (long done = 0; at >= 0 && done != limit; done++) {
            out.append(text.array(), copied, at).append(replacement);
            copied = at + part.length();
            at = next(text, part, copied);
        }
        out.append(text.array(), copied, CodePoints.end(text)).finish(result);
    }

    @Total
    @TypeRule("texts")
    public static void split(TextCell text, TextCell separator, ArrayCell result) {
        split(text, separator, -1, result);
    }

    /** Gives at most {@code limit} parts, or all if that is negative. An empty separator parts every character. */
    @Total
    public static void split(TextCell text, TextCell separator, long limit, ArrayCell result) {
        result.setEmpty();
        int end = CodePoints.end(text);
        boolean more = limit != 0 && (text.length() > 0 || separator.length() > 0);
        for (int from = text.offset(); more; ) {
            int at = next(text, separator, from);
            more = at >= 0 && at < end && result.size() + 1L != limit;
            CodePoints.view(text, from, more ? at : end, (TextCell) result.add());
            from = at + separator.length();
        }
    }

    static Type texts(CallSite call) {
        return Type.array(Type.STRING);
    }

    /** The next place of a part. The empty one stands after every character. */
    private static int next(TextCell text, TextCell part, int from) {
        if (part.length() == 0) {
            return from < CodePoints.end(text) ? CodePoints.forward(text, from, 1) : -1;
        }
        return CodePoints.find(text, from, part);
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
    public static void reverse(TextCell text, TextCell result) {
        byte[] reversed = result.buffer(text.length());
        for (int at = text.offset(), end = CodePoints.end(text); at < end; ) {
            int width = Unicode.width(text.array()[at]);
            System.arraycopy(text.array(), at, reversed, end - at - width, width);
            at += width;
        }
        result.view(reversed, 0, text.length());
    }

    /** The text as a CEL literal. */
    @Total
    @BuiltIn("strings.quote")
    public static void quote(TextCell text, TextCell result, @Scratch TextBuilder out) {
        Buffer quoted = out.begin().buffer();
        quoted.append('"');
        for (int at = text.offset(); at < CodePoints.end(text); at++) {
            int escape = ESCAPED.indexOf(text.array()[at] & 0xFF);
            if (escape >= 0) {
                quoted.append('\\');
            }
            quoted.append(escape < 0 ? text.array()[at] : ESCAPES.charAt(escape));
        }
        quoted.append('"');
        out.finish(result);
    }
}
