package dev.cannery.internal.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cannery.api.data.BooleanCell;

/** The spellings of true and false. */
final class Booleans {
    static final byte[] TRUE = "true".getBytes(UTF_8);
    static final byte[] FALSE = "false".getBytes(UTF_8);

    private static final String[] WORDS = {"true", "false", "1", "0", "t", "f", "yes", "no", "y", "n"};

    private Booleans() {}

    static boolean parse(byte[] bytes, int from, int to, BooleanCell into) {
        for (int i = 0; i < WORDS.length; i++) {
            if (spells(bytes, from, to, WORDS[i])) {
                into.set(i % 2 == 0);
                return true;
            }
        }
        return false;
    }

    private static boolean spells(byte[] bytes, int from, int to, String word) {
        if (to - from != word.length()) {
            return false;
        }
        for (int i = from; i < to; i++) {
            int lower = bytes[i] >= 'A' ? bytes[i] | 0x20 : bytes[i];
            if (lower != word.charAt(i - from)) {
                return false;
            }
        }
        return true;
    }
}
