package dev.cannery.internal.value.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cannery.api.data.Buffer;
import dev.cannery.api.data.JsonCell;
import dev.cannery.internal.value.Words;
import org.jspecify.annotations.Nullable;

/** The inside of JSON's strings: finding their end, and adding and removing escapes. */
public final class JsonStrings {
    private static final String ESCAPED = "\"\\\b\f\n\r\t/";
    private static final String ESCAPES = "\"\\bfnrt/";

    /** For each byte: what it stands for after a backslash, or 0; the letter that escapes it, or 0; its hexadecimal value, or -1. */
    private static final byte[] MEANINGS = new byte[256];

    private static final byte[] LETTERS = new byte[256];
    private static final byte[] HEX = new byte[256];

    static {
        for (int i = 0; i < ESCAPES.length(); i++) {
            MEANINGS[ESCAPES.charAt(i)] = (byte) ESCAPED.charAt(i);
            LETTERS[ESCAPED.charAt(i)] = (byte) ESCAPES.charAt(i);
        }
        for (int i = 0; i < HEX.length; i++) {
            HEX[i] = (byte) Character.digit(i, 16);
        }
    }

    private JsonStrings() {}

    /** A word whose lowest set bit, if any, lies in the first quote, backslash or control character. */
    private static long specials(long word) {
        // Flipping bit 1 turns a quote into a space, so that one comparison finds it with the control characters.
        return (((word ^ (2 * Words.ONES)) - 0x21 * Words.ONES) | ((word ^ ('\\' * Words.ONES)) - Words.ONES))
                & ~word
                & (Words.ONES << 7);
    }

    /** The place of the first quote, backslash or control character, or {@code to} if there is none. */
    static int special(byte[] bytes, int from, int to) {
        int at = from;
        // The JIT unrolls a loop whose end it can count to, which takes it long, and is slower for the few words of
        // most text.
        for (; ((to - at) | (bytes.length - Long.BYTES - at)) >= 0; at += Long.BYTES) {
            long found = specials(Words.at(bytes, at));
            if (found != 0) {
                return Math.min(at + (Long.numberOfTrailingZeros(found) >>> 3), to);
            }
        }
        return at >= to ? to : specialNearEnd(bytes, at, to);
    }

    private static int specialNearEnd(byte[] bytes, int from, int to) {
        int at = from;
        while (at < to && bytes[at] != '"' && bytes[at] != '\\' && (bytes[at] & 0xE0) != 0) {
            at++;
        }
        return at;
    }

    /** The place of the closing quote of a string whose inside starts at {@code from}, or -1 if it is broken. */
    static int end(byte[] bytes, int from, int to) {
        int at = from;
        while (true) {
            at = special(bytes, at, to);
            if (at + 1 >= to || bytes[at] != '\\') {
                return at < to && bytes[at] == '"' ? at : -1;
            }
            boolean unicode = bytes[at + 1] == 'u';
            if (unicode ? hex(bytes, at + 2, to) < 0 : MEANINGS[bytes[at + 1] & 0xFF] == 0) {
                return -1;
            }
            at += unicode ? 6 : 2;
        }
    }

    /**
     * Removes the escapes from the inside of a valid string, which never makes it longer.
     *
     * @return the length, or -1 if half of a surrogate pair stands alone
     */
    static int unescape(byte[] bytes, int from, int to, byte[] into) {
        int length = 0;
        int at = from;
        while (true) {
            int escape = special(bytes, at, to);
            System.arraycopy(bytes, at, into, length, escape - at);
            length += escape - at;
            if (escape == to) {
                return length;
            }
            if (bytes[escape + 1] != 'u') {
                into[length++] = MEANINGS[bytes[escape + 1]];
                at = escape + 2;
                continue;
            }
            int point = hex(bytes, escape + 2, to);
            at = escape + 6;
            if (Character.isSurrogate((char) point)) {
                int low = at + 1 < to && bytes[at] == '\\' && bytes[at + 1] == 'u' ? hex(bytes, at + 2, to) : 0;
                if (!Character.isSurrogatePair((char) point, (char) low)) {
                    return -1;
                }
                point = Character.toCodePoint((char) point, (char) low);
                at += 6;
            }
            length = encode(point, into, length);
        }
    }

    /** Whether the inside of a valid string has no half of a surrogate pair that stands alone. */
    static boolean isUnicode(byte[] bytes, int from, int to) {
        int lowAt = -1;
        for (int at = special(bytes, from, to); at < to; at = special(bytes, at + 2, to)) {
            char unit = bytes[at + 1] == 'u' ? (char) hex(bytes, at + 2, to) : 0;
            if (Character.isLowSurrogate(unit) ? at != lowAt : lowAt >= 0) {
                return false;
            }
            lowAt = Character.isHighSurrogate(unit) ? at + 6 : -1;
        }
        return lowAt < 0;
    }

    /** The text inside a valid string, or null if half of a surrogate pair stands alone. */
    static @Nullable String decode(byte[] bytes, int from, int to) {
        if (special(bytes, from, to) == to) {
            return new String(bytes, from, to - from, UTF_8);
        }
        byte[] plain = new byte[to - from];
        int length = unescape(bytes, from, to, plain);
        return length < 0 ? null : new String(plain, 0, length, UTF_8);
    }

    private static int encode(int point, byte[] into, int at) {
        int following = point < 0x80 ? 0 : point < 0x800 ? 1 : point < 0x10000 ? 2 : 3;
        into[at++] = (byte) (following == 0 ? point : (0xFF80 >> following) | (point >> (6 * following)));
        for (int i = following - 1; i >= 0; i--) {
            into[at++] = (byte) (0x80 | ((point >> (6 * i)) & 0x3F));
        }
        return at;
    }

    /** Four hexadecimal digits, or a negative number. */
    private static int hex(byte[] bytes, int from, int to) {
        if (to - from < 4) {
            return -1;
        }
        return (HEX[bytes[from] & 0xFF] << 12)
                | (HEX[bytes[from + 1] & 0xFF] << 8)
                | (HEX[bytes[from + 2] & 0xFF] << 4)
                | HEX[bytes[from + 3] & 0xFF];
    }

    /** Appends text in quotes. Half of a surrogate pair, which UTF-8 cannot hold, is escaped. */
    public static void write(String text, Buffer out) {
        out.append('"');
        int from = 0;
        for (int at = 0; at < text.length(); at++) {
            if (Character.isSupplementaryCodePoint(text.codePointAt(at))) {
                at++;
            } else if (Character.isSurrogate(text.charAt(at))) {
                escape(text.substring(from, at), out);
                out.append("\\u" + Integer.toHexString(text.charAt(at)));
                from = at + 1;
            }
        }
        escape(text.substring(from), out);
        out.append('"');
    }

    /** Appends UTF-8 in quotes, with only the escapes that JSON demands. */
    public static void write(byte[] bytes, int from, int to, Buffer out) {
        if (!out.appendIfPlain(bytes, from, to, true)) {
            out.append('"');
            escape(bytes, from, to, out);
            out.append('"');
        }
    }

    private static void escape(String text, Buffer out) {
        byte[] bytes = text.getBytes(UTF_8);
        escape(bytes, 0, bytes.length, out);
    }

    private static void escape(byte[] bytes, int from, int to, Buffer out) {
        int at = from;
        while (at < to) {
            int next = special(bytes, at, to);
            out.append(bytes, at, next - at);
            if (next < to) {
                writeEscape(bytes[next], out);
            }
            at = next + 1;
        }
    }

    private static void writeEscape(int character, Buffer out) {
        out.append('\\');
        if (LETTERS[character] != 0) {
            out.append(LETTERS[character]);
        } else {
            out.append(character < 16 ? "u000" : "u001");
            out.append(Character.forDigit(character & 15, 16));
        }
    }

    /** Gives a cell the valid JSON between two places, without the white space between its tokens. */
    static void compact(byte[] bytes, int from, int to, JsonCell into) {
        byte[] compact = into.buffer(to - from);
        int length = 0;
        for (int at = from; at < to; at++) {
            if (bytes[at] == '"') {
                int close = end(bytes, at + 1, to);
                System.arraycopy(bytes, at, compact, length, close + 1 - at);
                length += close + 1 - at;
                at = close;
            } else if (bytes[at] > ' ') {
                compact[length++] = bytes[at];
            }
        }
        into.view(compact, 0, length);
    }
}
