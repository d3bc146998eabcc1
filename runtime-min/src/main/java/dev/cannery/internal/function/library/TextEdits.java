package dev.cannery.internal.function.library;

import dev.cannery.api.data.TextCell;
import dev.cannery.api.function.NamedFunction;
import dev.cannery.api.plan.Doc;
import dev.cannery.internal.function.AsText;
import dev.cannery.internal.function.Slices;
import dev.cannery.internal.function.Total;
import dev.cannery.internal.value.LowerCase;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Makes new text from old. */
@Doc("Changing text")
public final class TextEdits {
    /** The digit of each letter. A vowel, 0, parts equal digits; H and W, marked with a dash, do not. */
    private static final String SOUNDS = "0123012-02245501262301-202";

    private static final int SOUNDEX_LENGTH = 4;

    private TextEdits() {}

    @NamedFunction(
            name = {"upper", "ucase"},
            doc = "In upper case, by Unicode's rules and in no locale.")
    @Examples({"UPPER('title') => 'TITLE'", "UPPER('straße') => 'STRASSE'"})
    @Total
    public static void upper(TextCell text, TextCell result) {
        if (isAscii(text)) {
            Slices.upperAscii(text, result);
        } else {
            result.set(text.get().toUpperCase(Locale.ROOT));
        }
    }

    @NamedFunction(
            name = {"lower", "lcase"},
            doc = "In lower case, by Unicode's rules and in no locale.")
    @Examples({"LOWER('TITLE') => 'title'", "LOWER('ÉTÉ') => 'été'"})
    @Total
    public static void lower(TextCell text, TextCell result) {
        if (isAscii(text)) {
            Slices.lowerAscii(text, result);
        } else {
            result.set(LowerCase.of(text.get()));
        }
    }

    private static boolean isAscii(TextCell text) {
        byte[] bytes = text.array();
        int all = 0;
        for (int i = text.offset(), end = CodePoints.end(text); i < end; i++) {
            all |= bytes[i];
        }
        return all >= 0;
    }

    @NamedFunction(
            name = "concat_ws",
            doc =
                    "Joins values and the elements of arrays as text, with a separator between them. Nulls are left out, and a null separator is empty.")
    @Examples({"CONCAT_WS('-', 'a', NULL, 1) => 'a-1'", "CONCAT_WS(', ', ARRAY('a', 'b'), 'c') => 'a, b, c'"})
    @Total
    public static String concatWs(@AsText @Nullable String separator, @AsText @Nullable Object... values) {
        StringJoiner joined = new StringJoiner(separator == null ? "" : separator);
        for (Object value : values) {
            for (Object part : value instanceof List<?> list ? list : Collections.singleton(value)) {
                if (part != null) {
                    joined.add(part.toString());
                }
            }
        }
        return joined.toString();
    }

    @NamedFunction(
            name = "lpad",
            doc =
                    "Pads a value's text on the left to a length, with spaces or copies of `padding`. A longer text is cut at its end, and empty padding adds nothing.")
    @Examples({
        "LPAD(7, 3, '0') => '007'",
        "LPAD('a', 4, 'xy') => 'xyxa'",
        "LPAD('hello', 2) => 'he'",
        "LPAD('a', 3, '') => 'a'"
    })
    public static String lpad(@AsText String text, long length, String padding) {
        return filling(text, length, padding) + cut(text, length);
    }

    public static String lpad(@AsText String text, long length) {
        return lpad(text, length, " ");
    }

    @NamedFunction(name = "rpad", doc = "As `LPAD`, on the right.")
    @Examples({"RPAD('a', 3, '.') => 'a..'", "RPAD('a', 2) => 'a '"})
    public static String rpad(@AsText String text, long length, String padding) {
        return cut(text, length) + filling(text, length, padding);
    }

    public static String rpad(@AsText String text, long length) {
        return rpad(text, length, " ");
    }

    private static String filling(String text, long length, String padding) {
        if (length <= count(text) || padding.isEmpty()) {
            return "";
        }
        long missing = length - count(text);
        return repeat(padding, missing / count(padding)) + cut(padding, missing % count(padding));
    }

    private static String cut(String text, long length) {
        return length >= count(text) ? text : text.substring(0, text.offsetByCodePoints(0, (int) Math.max(length, 0)));
    }

    private static int count(String text) {
        return text.codePointCount(0, text.length());
    }

    @NamedFunction(name = "repeat", doc = "The text so many times.")
    @Examples({"REPEAT('ab', 3) => 'ababab'", "REPEAT('ab', -1) => ''"})
    public static String repeat(String text, long count) {
        CodePoints.checkRoom(count, text.length());
        return count <= 0 || text.isEmpty() ? "" : text.repeat((int) count);
    }

    @NamedFunction(name = "space", doc = "So many spaces.")
    @Examples("SPACE(2) => '  '")
    public static String space(long count) {
        return repeat(" ", count);
    }

    @NamedFunction(
            name = "insert",
            doc =
                    "Puts `addition` in the place of `length` characters from a position on. A position outside the text, or a negative length, changes nothing.")
    @Examples({"INSERT('abcd', 2, 2, '-') => 'a-d'", "INSERT('ad', 2, 0, 'bc') => 'abcd'"})
    @Total
    public static String insert(String text, long start, long length, String addition) {
        if (start < 1 || start > count(text) + 1 || length < 0) {
            return text;
        }
        String before = cut(text, start - 1);
        String rest = text.substring(before.length());
        return before + addition + rest.substring(cut(rest, length).length());
    }

    @NamedFunction(name = "replace", doc = "Replaces, or else removes, every occurrence of a literal part.")
    @Examples({"REPLACE('a.b.c', '.', '-') => 'a-b-c'", "REPLACE('a b', ' ') => 'ab'"})
    @Total
    public static String replace(String text, String part, String replacement) {
        return part.isEmpty() ? text : text.replace(part, replacement);
    }

    @Total
    public static String replace(String text, String part) {
        return replace(text, part, "");
    }

    @NamedFunction(
            name = "translate",
            doc =
                    "Replaces each character of `from` with the one at the same position of `to`, or removes it if there is none.")
    @Examples({"TRANSLATE('hello', 'eo', 'EO') => 'hEllO'", "TRANSLATE('(1) 2', ' ()', '-') => '1-2'"})
    @Total
    public static String translate(String text, String from, String to) {
        StringBuilder result = new StringBuilder(text.length());
        for (int at = 0; at < text.length(); at = text.offsetByCodePoints(at, 1)) {
            int found = from.indexOf(text.codePointAt(at));
            int position = found < 0 ? -1 : from.codePointCount(0, found);
            if (position < 0) {
                result.appendCodePoint(text.codePointAt(at));
            } else if (position < count(to)) {
                result.appendCodePoint(to.codePointAt(to.offsetByCodePoints(0, position)));
            }
        }
        return result.toString();
    }

    @NamedFunction(name = "soundex", doc = "The four characters of American Soundex. Only the letters A to Z count.")
    @Examples({"SOUNDEX('Robert') => 'R163'", "SOUNDEX('Ashcraft') => 'A261'"})
    @Total
    public static String soundex(String text) {
        StringBuilder code = new StringBuilder();
        char last = '0';
        for (int i = 0; i < text.length() && code.length() < SOUNDEX_LENGTH; i++) {
            int letter = (text.charAt(i) | ('a' - 'A')) - 'a';
            if (letter >= 0 && letter < SOUNDS.length()) {
                char sound = SOUNDS.charAt(letter);
                if (code.isEmpty()) {
                    code.append((char) ('A' + letter));
                } else if (sound > '0' && sound != last) {
                    code.append(sound);
                }
                last = sound == '-' ? last : sound;
            }
        }
        return code + "0".repeat(SOUNDEX_LENGTH - code.length());
    }
}
