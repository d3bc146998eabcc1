package dev.cannery.internal.value;

import java.util.Locale;

/** Unicode's lower case. The JDK finds a final sigma by word boundaries, which is not the standard's rule. */
public final class LowerCase {
    private static final char SIGMA = 'Σ';

    /** The signs that may stand inside a word, as the apostrophe does. */
    private static final String MID_WORD =
            "'.:\u00B7\u0387\u055F\u05F4\u2018\u2019\u2024\u2027\uFE13\uFE52\uFE55\uFF07\uFF0E\uFF1A";

    private LowerCase() {}

    public static String of(String text) {
        return (text.indexOf(SIGMA) < 0 ? text : withSmallSigmas(text)).toLowerCase(Locale.ROOT);
    }

    private static String withSmallSigmas(String text) {
        char[] units = text.toCharArray();
        for (int at = text.indexOf(SIGMA); at >= 0; at = text.indexOf(SIGMA, at + 1)) {
            units[at] = isCasedBefore(text, at) && !isCasedFrom(text, at + 1) ? 'ς' : 'σ';
        }
        return new String(units);
    }

    private static boolean isCasedBefore(String text, int end) {
        int at = end;
        while (at > 0 && isIgnorable(text.codePointBefore(at))) {
            at = text.offsetByCodePoints(at, -1);
        }
        return at > 0 && isCased(text.codePointBefore(at));
    }

    private static boolean isCasedFrom(String text, int start) {
        int at = start;
        while (at < text.length() && isIgnorable(text.codePointAt(at))) {
            at = text.offsetByCodePoints(at, 1);
        }
        return at < text.length() && isCased(text.codePointAt(at));
    }

    private static boolean isCased(int character) {
        return Character.isLowerCase(character) || Character.isUpperCase(character) || Character.isTitleCase(character);
    }

    private static boolean isIgnorable(int character) {
        return switch (Character.getType(character)) {
            case Character.NON_SPACING_MARK,
                    Character.ENCLOSING_MARK,
                    Character.FORMAT,
                    Character.MODIFIER_LETTER,
                    Character.MODIFIER_SYMBOL -> true;
            default -> MID_WORD.indexOf(character) >= 0;
        };
    }
}
