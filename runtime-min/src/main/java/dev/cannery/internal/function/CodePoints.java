package dev.cannery.internal.function;

import dev.cannery.api.data.SliceCell;
import dev.cannery.api.data.TextCell;
import dev.cannery.internal.value.Unicode;
import dev.cannery.internal.value.Words;
import java.util.Arrays;

/** Steps through the UTF-8 of a text. A place is an index into its array. */
public final class CodePoints {
    private CodePoints() {}

    public static int end(SliceCell text) {
        return text.offset() + text.length();
    }

    /** The place so many code points further on, or else the end. */
    public static int forward(TextCell text, int from, long count) {
        byte[] bytes = text.array();
        int end = end(text);
        if (count >= end - from) {
            return end;
        }
        int at = from;
        for (int left = (int) Math.max(count, 0); left > 0 && at < end; left--) {
            at += Unicode.width(bytes[at]);
        }
        return at;
    }

    /** The place so many code points back, or else the start. */
    public static int back(TextCell text, int from, long count) {
        byte[] bytes = text.array();
        int at = from;
        for (long left = count; left > 0 && at > text.offset(); left--) {
            do {
                at--;
            } while (Unicode.continues(bytes[at]));
        }
        return at;
    }

    /** The number of code points before a place; -1, which a search gives for no place, stays -1. */
    public static int position(TextCell text, int at) {
        return at < 0 ? -1 : Unicode.count(text.array(), text.offset(), at);
    }

    /** The first place, from one on, at which a text holds another, or -1. */
    public static int find(TextCell text, int from, TextCell part) {
        return find(text, from, part.array(), part.offset(), part.length());
    }

    /** The first place, from one on, at which a text holds these bytes, or -1. */
    public static int find(TextCell text, int from, byte[] part, int start, int length) {
        if (length == 0) {
            return from;
        }
        byte[] bytes = text.array();
        int beyond = end(text) - length + 1;
        for (int at = indexOf(bytes, from, beyond, part[start]);
                at < beyond;
                at = indexOf(bytes, at + 1, beyond, part[start])) {
            if (length == 1 || standsAt(bytes, at, part, start, length)) {
                return at;
            }
        }
        return -1;
    }

    /** The first place of a byte, or any from {@code to} on. It goes by words wherever the array has room for the last. */
    private static int indexOf(byte[] bytes, int from, int to, byte wanted) {
        if (to <= bytes.length - Long.BYTES) {
            return Words.find(bytes, from, to, wanted);
        }
        int at = from;
        while (at < to && bytes[at] != wanted) {
            at++;
        }
        return at;
    }

    /** The last place, up to one, at which a text holds another, or -1. */
    public static int findLast(TextCell text, int upTo, TextCell part) {
        for (int at = Math.min(upTo, end(text) - part.length()); at >= text.offset(); at--) {
            if (standsAt(text.array(), at, part.array(), part.offset(), part.length())) {
                return at;
            }
        }
        return -1;
    }

    private static boolean standsAt(byte[] bytes, int at, byte[] part, int start, int length) {
        return Arrays.equals(bytes, at, at + length, part, start, start + length);
    }

    public static void view(TextCell text, int from, int to, TextCell result) {
        result.view(text.array(), from, to - from);
    }
}
