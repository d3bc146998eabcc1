package dev.cannery.internal.function;

import com.google.re2j.PatternSyntaxException;
import dev.cannery.api.data.BadRowException;
import dev.cannery.api.data.TextCell;
import dev.cannery.internal.function.regex.Regex;
import dev.cannery.internal.function.regex.Search;
import dev.cannery.internal.value.UserPatterns;

/** Regular expressions, by RE2: in linear time. */
public final class Regexes {
    private static final Remembered<Regex> RECENT = new Remembered<>();

    private Regexes() {}

    @Once
    public static Regex compile(String regex) {
        try {
            return RECENT.get(regex, source -> Regex.of(UserPatterns.compile(source)));
        } catch (PatternSyntaxException e) {
            throw new BadRowException("expected an RE2 regex, but found " + e.getDescription(), regex);
        }
    }

    /** Whether the pattern matches anywhere in the text. */
    @Total
    @BuiltIn({".matches", "matches"})
    public static boolean matches(TextCell text, Regex pattern, @Scratch Search search) {
        return search.begin(pattern, text).find();
    }
}
