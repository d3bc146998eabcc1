package dev.cannery.internal.function.jsonpath;

import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import dev.cannery.internal.value.UserPatterns;
import dev.cannery.internal.value.json.JsonNode;
import org.jspecify.annotations.Nullable;

/** One call of {@code match} or {@code search}. It keeps its last pattern, which is nearly always a literal. */
final class PathRegex {
    private final boolean whole;
    private @Nullable String source;
    private @Nullable Pattern compiled;

    PathRegex(boolean whole) {
        this.whole = whole;
    }

    /** As the RFC asks, anything but a string and a valid pattern gives false. */
    boolean test(@Nullable JsonNode subject, @Nullable JsonNode pattern) {
        if (subject == null || pattern == null || !subject.isString() || !pattern.isString()) {
            return false;
        }
        String text = pattern.text();
        if (!text.equals(source)) {
            source = text;
            compiled = compile(text);
        }
        return compiled != null
                && (whole
                        ? compiled.matches(subject.text())
                        : compiled.matcher(subject.text()).find());
    }

    /** RE2 reads an I-Regexp as it stands, but for the dot, which must not match CR either. */
    private static @Nullable Pattern compile(String pattern) {
        StringBuilder re2 = new StringBuilder();
        boolean inClass = false;
        boolean escaped = false;
        for (int i = 0; i < pattern.length(); i++) {
            char next = pattern.charAt(i);
            re2.append(next == '.' && !inClass && !escaped ? "[^\\n\\r]" : String.valueOf(next));
            inClass = escaped ? inClass : next == '[' || (inClass && next != ']');
            escaped = !escaped && next == '\\';
        }
        try {
            return UserPatterns.compile(re2.toString());
        } catch (PatternSyntaxException e) {
            return null;
        }
    }
}
