package dev.cannery.internal.value;

import java.util.ArrayList;
import java.util.List;

/**
 * One field of a time pattern, such as {@code MM}.
 *
 * @param count how often its letter is repeated
 * @param before the pattern's text since the last field, as it is written: with quotes, brackets and padding
 * @param after likewise, up to the next field
 */
record PatternField(char letter, int count, String before, String after) {
    /** Stands in for the neighbour that the first and the last field lack. */
    static final PatternField NONE = new PatternField(' ', 0, "", "");

    static List<PatternField> split(String pattern) {
        List<PatternField> fields = new ArrayList<>();
        int start = nextField(pattern, 0);
        String before = pattern.substring(0, start);
        while (start < pattern.length()) {
            int end = start;
            while (end < pattern.length() && pattern.charAt(end) == pattern.charAt(start)) {
                end++;
            }
            int next = nextField(pattern, end);
            String after = pattern.substring(end, next);
            fields.add(new PatternField(pattern.charAt(start), end - start, before, after));
            before = after;
            start = next;
        }
        return fields;
    }

    /** Finds a letter outside quotes, other than the {@code p} that pads a field. */
    private static int nextField(String pattern, int from) {
        boolean quoted = false;
        for (int at = from; at < pattern.length(); at++) {
            char next = pattern.charAt(at);
            quoted ^= next == '\'';
            if (!quoted && next < 0x80 && Character.isLetter(next) && next != 'p') {
                return at;
            }
        }
        return pattern.length();
    }

    boolean is(String letters) {
        return letters.indexOf(letter) >= 0;
    }

    /** Whether it is written in digits. */
    boolean isNumber() {
        return is("uyYgDdFwWHhKkmsSnNA") || (is("MLQqec") && count <= 2);
    }

    @Override
    public String toString() {
        return String.valueOf(letter).repeat(count);
    }
}
