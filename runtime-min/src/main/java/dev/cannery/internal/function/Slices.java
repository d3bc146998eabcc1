package dev.cannery.internal.function;

import dev.cannery.api.data.BadRowException;
import dev.cannery.api.data.BytesCell;
import dev.cannery.api.data.SliceCell;
import dev.cannery.api.data.TextCell;
import dev.cannery.internal.value.Unicode;
import java.util.Arrays;

/** Text and bytes as they lie in cells. Nothing here allocates; in UTF-8 the order of bytes is that of code points. */
public final class Slices {
    private Slices() {}

    public static boolean equal(SliceCell left, SliceCell right) {
        return left.length() == right.length() && standsAt(left, 0, right);
    }

    public static int compare(SliceCell left, SliceCell right) {
        return Arrays.compareUnsigned(
                left.array(),
                left.offset(),
                left.offset() + left.length(),
                right.array(),
                right.offset(),
                right.offset() + right.length());
    }

    @Total
    @BuiltIn(".startsWith")
    public static boolean startsWith(TextCell text, TextCell prefix) {
        return text.length() >= prefix.length() && standsAt(text, 0, prefix);
    }

    @Total
    @BuiltIn(".endsWith")
    public static boolean endsWith(TextCell text, TextCell suffix) {
        return text.length() >= suffix.length() && standsAt(text, text.length() - suffix.length(), suffix);
    }

    @Total
    @BuiltIn(".contains")
    public static boolean contains(TextCell text, TextCell part) {
        return CodePoints.find(text, text.offset(), part) >= 0;
    }

    private static boolean standsAt(SliceCell whole, int position, SliceCell part) {
        int from = whole.offset() + position;
        return Arrays.equals(
                whole.array(), from, from + part.length(), part.array(), part.offset(), part.offset() + part.length());
    }

    @Total
    public static void concat(TextCell first, TextCell second, TextCell result) {
        join(first, second, result);
    }

    @Total
    public static void concat(BytesCell first, BytesCell second, BytesCell result) {
        join(first, second, result);
    }

    private static void join(SliceCell first, SliceCell second, SliceCell result) {
        int length = first.length() + second.length();
        byte[] bytes = result.buffer(length);
        System.arraycopy(first.array(), first.offset(), bytes, 0, first.length());
        System.arraycopy(second.array(), second.offset(), bytes, first.length(), second.length());
        result.view(bytes, 0, length);
    }

    @Total
    @BuiltIn(".lowerAscii")
    public static void lowerAscii(TextCell text, TextCell result) {
        switchCase(text, 'A', result);
    }

    @Total
    @BuiltIn(".upperAscii")
    public static void upperAscii(TextCell text, TextCell result) {
        switchCase(text, 'a', result);
    }

    private static void switchCase(TextCell text, char firstLetter, TextCell result) {
        byte[] from = text.array();
        byte[] to = result.buffer(text.length());
        for (int i = 0; i < text.length(); i++) {
            byte unit = from[text.offset() + i];
            to[i] = unit >= firstLetter && unit <= firstLetter + ('z' - 'a') ? (byte) (unit ^ ('a' - 'A')) : unit;
        }
        result.view(to, 0, text.length());
    }

    @BuiltIn(".substring")
    public static void substring(TextCell text, long start, TextCell result) {
        int from = skip(text, text.offset(), start, start);
        result.view(text.array(), from, text.offset() + text.length() - from);
    }

    public static void substring(TextCell text, long start, long end, TextCell result) {
        int from = skip(text, text.offset(), start, start);
        result.view(text.array(), from, skip(text, from, end < start ? -1 : end - start, end) - from);
    }

    /** One character, or none at the text's very end. */
    @BuiltIn(".charAt")
    public static void charAt(TextCell text, long index, TextCell result) {
        int from = skip(text, text.offset(), index, index);
        result.view(text.array(), from, skip(text, from, from == text.offset() + text.length() ? 0 : 1, index) - from);
    }

    /** The place that lies so many code points further on; beyond the end, the index is a bad row. */
    static int skip(TextCell text, int from, long count, long index) {
        int at = from;
        long left = count;
        for (int end = text.offset() + text.length(); left > 0 && at < end; left--) {
            at += Unicode.width(text.array()[at]);
        }
        if (left != 0) {
            throw new BadRowException("index out of range for the text", index);
        }
        return at;
    }

    /** Takes Unicode's white space from both ends. */
    @Total
    @BuiltIn(".trim")
    public static void trim(TextCell text, TextCell result) {
        byte[] bytes = text.array();
        int end = text.offset() + text.length();
        int from = text.offset();
        while (from < end && isSpace(bytes, from)) {
            from += Unicode.width(bytes[from]);
        }
        for (int at = end - 1; at > from; at--) {
            if (!Unicode.continues(bytes[at])) {
                if (!isSpace(bytes, at)) {
                    break;
                }
                end = at;
            }
        }
        result.view(bytes, from, end - from);
    }

    private static boolean isSpace(byte[] bytes, int at) {
        int point = Unicode.codePointAt(bytes, at);
        return point < 0x80
                ? point == ' ' || (point >= '\t' && point <= '\r')
                : point == 0x85 || Character.isSpaceChar(point);
    }
}
