package dev.cannery.internal.function.library;

import dev.cannery.api.data.BadRowException;
import dev.cannery.api.data.SliceCell;
import dev.cannery.api.data.TextCell;
import java.util.Arrays;

/** Steps through the UTF-8 of a text. A place is an index into its array. */
final class CodePoints {
    /** The most that a function may make of a text: the limit on a record. */
    private static final long MOST_LENGTH = 64L << 20;

    private CodePoints() {}

    static int end(SliceCell text) {
        return text.offset() + text.length();
    }

    /** The place so many code points further on, or else the end. */
    static int forward(TextCell text, int from, long count) {
        byte[] bytes = text.array();
        int end = end(text);
        int at = from;
        for (long left = count; left > 0 && at < end; left--) {
            do {
                at++;
            } while (at < end && continues(bytes[at]));
        }
        return at;
    }

    /** The place so many code points back, or else the start. */
    static int back(TextCell text, int from, long count) {
        byte[] bytes = text.array();
        int at = from;
        for (long left = count; left > 0 && at > text.offset(); left--) {
            do {
                at--;
            } while (continues(bytes[at]));
        }
        return at;
    }

    /** The first place, from one on, at which a text holds these bytes, or -1. */
    static int find(TextCell text, int from, byte[] part, int start, int length) {
        byte[] bytes = text.array();
        for (int at = from, last = end(text) - length; at <= last; at++) {
            if (length == 0
                    || (bytes[at] == part[start]
                            && Arrays.equals(bytes, at, at + length, part, start, start + length))) {
                return at;
            }
        }
        return -1;
    }

    static boolean continues(byte unit) {
        return (unit & 0xC0) == 0x80;
    }

    static void view(TextCell text, int from, int to, TextCell result) {
        result.view(text.array(), from, to - from);
    }

    /** Refuses to make so many copies of something so long. */
    static void checkRoom(long copies, int length) {
        if (length > 0 && copies > MOST_LENGTH / length) {
            throw new BadRowException("the text would be longer than 64 MiB", copies);
        }
    }
}
