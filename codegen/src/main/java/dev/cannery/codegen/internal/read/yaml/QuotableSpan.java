package dev.cannery.codegen.internal.read.yaml;

import dev.cannery.codegen.internal.problem.Position;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A stretch of one line that its writer may have meant as a single value. */
record QuotableSpan(int from, int to) {
    private static final Pattern BEFORE_VALUE = Pattern.compile(": +|(?<=\\[) *|, +|- +");
    private static final int MOST_TRIED = 40;

    /** The stretches that start at or before a position, the likeliest first. */
    static List<QuotableSpan> valuesOnLine(String text, Position position) {
        List<QuotableSpan> afterKeys = new ArrayList<>();
        List<QuotableSpan> others = new ArrayList<>();
        Matcher matcher = BEFORE_VALUE.matcher(text).region(position.lineStart(), position.lineEnd());
        while (matcher.find() && matcher.end() <= position.offset() && matcher.end() < position.lineEnd()) {
            int from = matcher.end();
            boolean inFlow = text.substring(position.lineStart(), from).matches(".*[{\\[].*");
            String value = text.substring(from, inFlow ? flowEnd(text, from, position.lineEnd()) : position.lineEnd());
            QuotableSpan span =
                    new QuotableSpan(from, from + value.stripTrailing().length());
            boolean afterKey = matcher.group().startsWith(":");
            boolean collection = value.matches("\\{.*}\\s*|\\[.*]\\s*");
            // A fault on the first word of a line is one of indentation, and "- name: x" is no value.
            if (!collection && span.to() > from && (afterKey || !value.matches("[\\w-]+:.*"))) {
                (afterKey ? afterKeys : others).add(span);
            }
        }
        return Stream.concat(afterKeys.stream(), others.stream())
                .filter(span -> span.to() >= position.offset())
                .limit(MOST_TRIED)
                .toList();
    }

    /** Where a value inside brackets ends: at the first comma or closing bracket that is not its own. */
    private static int flowEnd(String text, int from, int limit) {
        boolean type = text.substring(from, limit).matches("(?i)(array|map|struct)\\s*<.*");
        int depth = 0;
        char quote = 0;
        for (int at = from; at < limit; at++) {
            char c = text.charAt(at);
            if (quote != 0 || c == '\'' || c == '"') {
                quote = quote == 0 ? c : quote == c ? 0 : quote;
            } else if ("([{".indexOf(c) >= 0 || (type && c == '<')) {
                depth++;
            } else if (depth == 0 && ",]}".indexOf(c) >= 0) {
                return at;
            } else if (")]}".indexOf(c) >= 0 || (type && c == '>')) {
                depth--;
            }
        }
        return limit;
    }

    /** The text with a harmless word of the same length in this place. */
    String blanked(String text) {
        return text.substring(0, from) + "x".repeat(to - from) + text.substring(to);
    }
}
