package dev.cannery.internal.function;

import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import dev.cannery.api.data.BadRowException;
import dev.cannery.internal.value.UserPatterns;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Regular expressions, by RE2: in linear time. */
public final class Regexes {
    private static final int MOST_REMEMBERED = 256;

    /** For patterns that come from a param or a column. */
    private static final Map<String, Pattern> RECENT = new ConcurrentHashMap<>();

    private Regexes() {}

    @Once
    public static Pattern compile(String regex) {
        Pattern pattern = RECENT.get(regex);
        if (pattern == null) {
            try {
                pattern = UserPatterns.compile(regex);
            } catch (PatternSyntaxException e) {
                throw new BadRowException("expected an RE2 regex, but found " + e.getDescription(), regex);
            }
            if (RECENT.size() >= MOST_REMEMBERED) {
                RECENT.clear();
            }
            RECENT.put(regex, pattern);
        }
        return pattern;
    }

    /** Whether the pattern matches anywhere in the text. */
    @Total
    @BuiltIn({".matches", "matches"})
    public static boolean matches(String text, Pattern pattern) {
        return pattern.matcher(text).find();
    }
}
