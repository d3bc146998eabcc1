package dev.cannery.internal.value.json;

import dev.cannery.internal.value.NumberSpellings;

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
        while (at < end && bytes[at] <= ' ') {
            int next = bytes[at];
            if (next != ' ' && next != '\t' && (oneLine || (next != '\n' && next != '\r'))) {
                break;
            }
            at++;
        }
        return at;
    }

    /** Passes over a value that {@code depth} arrays and objects enclose. */
    static int value(byte[] bytes, int at, int end, int depth, boolean oneLine) {
        int first = peek(bytes, at, end);
        if (first == '"') {
            return string(bytes, at, end);
        } else if (first != '{' && first != '[') {
            return literal(bytes, at, end);
        } else if (depth == JsonReader.MAX_DEPTH) {
            return ODD;
        }
        int close = first == '{' ? '}' : ']';
        at = space(bytes, at + 1, end, oneLine);
        if (peek(bytes, at, end) == close) {
            return at + 1;
        }
        while (true) {
            if (first == '{') {
                at = peek(bytes, at, end) == '"' ? colon(bytes, key(bytes, at, end), end, oneLine) : ODD;
            }
            at = at == ODD ? ODD : value(bytes, space(bytes, at, end, oneLine), end, depth + 1, oneLine);
            if (at == ODD) {
                return ODD;
            }
            at = space(bytes, at, end, oneLine);
            if (peek(bytes, at, end) != ',') {
                return peek(bytes, at, end) == close ? at + 1 : ODD;
            }
            at = space(bytes, at + 1, end, oneLine);
        }
    }

    static int string(byte[] bytes, int at, int end) {
        int close = JsonStrings.end(bytes, at + 1, end);
        return close < 0 ? ODD : close + 1;
    }

    /** A key must be text, so it cannot hold half of a surrogate pair. */
    private static int key(byte[] bytes, int at, int end) {
        int close = JsonStrings.special(bytes, at + 1, end);
        if (peek(bytes, close, end) == '"') {
            return close + 1;
        }
        int after = string(bytes, at, end);
        return after == ODD || JsonStrings.decode(bytes, at + 1, after - 1) == null ? ODD : after;
    }

    /** Passes over the colon after a key, which may itself have been odd. */
    static int colon(byte[] bytes, int afterKey, int end, boolean oneLine) {
        int at = afterKey == ODD ? end : space(bytes, afterKey, end, oneLine);
        return peek(bytes, at, end) == ':' ? at + 1 : ODD;
    }

    /** Passes over a number, {@code true}, {@code false} or {@code null}. */
    static int literal(byte[] bytes, int at, int end) {
        return switch (peek(bytes, at, end)) {
            case 'n' -> word(bytes, at, end, "null");
            case 't' -> word(bytes, at, end, "true");
            case 'f' -> word(bytes, at, end, "false");
            default -> number(bytes, at, end);
        };
    }

    private static int word(byte[] bytes, int at, int end, String word) {
        for (int i = 1; i < word.length(); i++) {
            if (peek(bytes, at + i, end) != word.charAt(i)) {
                return ODD;
            }
        }
        return at + word.length();
    }

    private static int number(byte[] bytes, int from, int end) {
        int at = peek(bytes, from, end) == '-' ? from + 1 : from;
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
        while (at < end && bytes[at] >= '0' && bytes[at] <= '9') {
            at++;
        }
        return at == from ? ODD : at;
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
