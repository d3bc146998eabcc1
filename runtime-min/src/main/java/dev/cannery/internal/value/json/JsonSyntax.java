package dev.cannery.internal.value.json;

import dev.cannery.internal.value.NumberSpellings;
import dev.cannery.internal.value.Words;

/**
 * Passes over JSON without keeping it. Each method takes the place at which something starts, and returns the place
 * after it, or {@link #ODD} if it is not valid or not within the limits.
 */
public final class JsonSyntax {
    public static final int ODD = -1;

    private JsonSyntax() {}

    /** The byte at a place, or 0, which is valid nowhere, at the end. */
    public static int peek(byte[] bytes, int at, int end) {
        return at < end ? bytes[at] : 0;
    }

    /** Passes over any white space, which within a line of JSON Lines includes no line end. */
    public static int space(byte[] bytes, int at, int end, boolean oneLine) {
        while (isSpace(peek(bytes, at, end), oneLine)) {
            at++;
        }
        return at;
    }

    private static boolean isSpace(int next, boolean oneLine) {
        return next <= ' ' && (next == ' ' || next == '\t' || (!oneLine && (next == '\n' || next == '\r')));
    }

    /**
     * Passes over a value that {@code depth} arrays and objects enclose. It is one loop over tokens, since the JIT would inline
     * methods that call each other several times over.
     */
    static int value(byte[] bytes, int from, int end, int depth, boolean oneLine) {
        long objects = 1; // Below its highest bit, one for each bracket that is open: whether it is an object's.
        boolean isKey = false;
        int at = from;
        while (true) {
            int next = peek(bytes, at, end);
            if (next == '"') {
                int close = JsonStrings.special(bytes, at + 1, end);
                at = peek(bytes, close, end) == '"' ? close + 1 : escapedString(bytes, at, end, isKey);
            } else if (isKey) {
                return ODD;
            } else if ((next | 0x20) != '{') {
                at = literal(bytes, at, end);
            } else if (depth + Long.SIZE - Long.numberOfLeadingZeros(objects) > JsonReader.MAX_DEPTH) {
                return ODD;
            } else if (objects < 0) {
                at = value(bytes, at, end, depth + Long.SIZE - 1, oneLine);
            } else {
                at = space(bytes, at + 1, end, oneLine);
                if (peek(bytes, at, end) != next + 2) { // In ASCII, each closing bracket is two after its opening one.
                    isKey = next == '{';
                    objects = (objects << 1) | (isKey ? 1 : 0);
                    continue;
                }
                at++;
            }
            while (true) {
                if (at == ODD || objects == 1) {
                    return at;
                }
                at = space(bytes, at, end, oneLine);
                next = peek(bytes, at++, end);
                if (next == (isKey ? ':' : ',')) {
                    break;
                } else if (isKey || next != ((objects & 1) == 0 ? ']' : '}')) {
                    return ODD;
                }
                objects >>>= 1;
            }
            isKey = !isKey && (objects & 1) != 0;
            at = space(bytes, at, end, oneLine);
        }
    }

    static int string(byte[] bytes, int at, int end) {
        int close = JsonStrings.end(bytes, at + 1, end);
        return close < 0 ? ODD : close + 1;
    }

    /** A key must be text, so it cannot hold half of a surrogate pair. */
    private static int escapedString(byte[] bytes, int at, int end, boolean isKey) {
        int after = string(bytes, at, end);
        return isKey && after != ODD && !JsonStrings.isUnicode(bytes, at + 1, after - 1) ? ODD : after;
    }

    /** Passes over the colon after a key, which may itself have been odd. */
    static int colon(byte[] bytes, int afterKey, int end, boolean oneLine) {
        int at = afterKey == ODD ? end : space(bytes, afterKey, end, oneLine);
        return peek(bytes, at, end) == ':' ? at + 1 : ODD;
    }

    /** Passes over a number, {@code true}, {@code false} or {@code null}. */
    static int literal(byte[] bytes, int at, int end) {
        return switch (peek(bytes, at, end)) {
            case 'n' -> word(bytes, at, end, 'u', 'l', 'l');
            case 't' -> word(bytes, at, end, 'r', 'u', 'e');
            case 'f' -> peek(bytes, at + 1, end) == 'a' ? word(bytes, at + 1, end, 'l', 's', 'e') : ODD;
            default -> number(bytes, at, end);
        };
    }

    /** Passes over a letter and these three. */
    private static int word(byte[] bytes, int at, int end, char second, char third, char fourth) {
        return end - at >= 4 && bytes[at + 1] == second && bytes[at + 2] == third && bytes[at + 3] == fourth
                ? at + 4
                : ODD;
    }

    private static int number(byte[] bytes, int from, int end) {
        int at = afterSign(bytes, from, end);
        at = peek(bytes, at, end) == '0' ? at + 1 : digits(bytes, at, end);
        if (at != ODD && peek(bytes, at, end) == '.') {
            at = digits(bytes, at + 1, end);
        }
        if (at != ODD && (peek(bytes, at, end) | 0x20) == 'e') {
            int sign = peek(bytes, at + 1, end);
            at = digits(bytes, sign == '+' || sign == '-' ? at + 2 : at + 1, end);
        }
        return at - from > NumberSpellings.MAX_LENGTH ? ODD : at;
    }

    private static int digits(byte[] bytes, int from, int end) {
        int at = from;
        int count;
        do {
            count = countDigits(digitValues(bytes, at, end));
            at += count;
        } while (count == Long.BYTES);
        return at == from ? ODD : at;
    }

    /** Passes over a minus sign. It has no branch for that, which could not be predicted. */
    static int afterSign(byte[] bytes, int at, int end) {
        return at + ((((peek(bytes, at, end) & 0xFF) ^ '-') - 1) >>> 31);
    }

    /** The next eight bytes, with each digit turned into its value. Whatever lies past the end is no digit. */
    static long digitValues(byte[] bytes, int at, int end) {
        long word = bytes.length - at >= Long.BYTES ? Words.at(bytes, at) : lastWord(bytes, at, end);
        int half = 4 * Math.min(end - at, Long.BYTES);
        return (word ^ ('0' * Words.ONES)) | (-1L << half << half);
    }

    private static long lastWord(byte[] bytes, int from, int end) {
        long word = 0;
        for (int at = end - 1; at >= from; at--) {
            word = (word << Byte.SIZE) | (bytes[at] & 0xFF);
        }
        return word;
    }

    /** How many digits such a word starts with. */
    static int countDigits(long values) {
        return Long.numberOfTrailingZeros(((values + (0x80 - 10) * Words.ONES) | values) & Words.HIGH_BITS) >>> 3;
    }

    /**
     * Where a value ends by its brackets and quotes alone, so that an invalid record can be set aside; or {@link #ODD}
     * if the bytes end first.
     */
    public static int extent(byte[] bytes, int from, int end) {
        int depth = 0;
        for (int at = from; at < end; at++) {
            int next = bytes[at];
            if (next == '"') {
                at = JsonStrings.special(bytes, at + 1, end);
                while (at < end && bytes[at] != '"') {
                    at = JsonStrings.special(bytes, Math.min(end, at + (bytes[at] == '\\' ? 2 : 1)), end);
                }
                if (depth == 0 && at < end) {
                    return at + 1;
                }
            } else if ((next | 0x20) == '{') {
                depth++;
            } else if ((next | 0x20) == '}' && --depth <= 0) {
                return depth == 0 ? at + 1 : at;
            } else if (depth == 0 && (next == ',' || next == ' ' || next == '\t' || next == '\n' || next == '\r')) {
                return at;
            }
        }
        return ODD;
    }
}
