package dev.cannery.codegen.internal.builtin.text;

import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import dev.cannery.api.plan.Planning;
import dev.cannery.internal.function.regex.Regex;
import dev.cannery.internal.function.regex.Replacement;
import dev.cannery.internal.value.UserPatterns;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Checks users' regular expressions at build time. */
public final class Patterns {
    private Patterns() {}

    public static Optional<Pattern> compile(String regex, Planning planning) {
        try {
            return Optional.of(UserPatterns.compile(regex));
        } catch (PatternSyntaxException e) {
            planning.error(
                    regex,
                    Math.max(0, regex.indexOf(e.getPattern())),
                    "this is not a regular expression: " + e.getDescription(),
                    "the syntax is RE2's, which has no look-around and no back-references");
            return Optional.empty();
        }
    }

    /** The text that replaces a match, if it refers only to groups that the pattern has. */
    public static Optional<Replacement> replacement(String text, Pattern pattern, Planning planning) {
        try {
            return Optional.of(new Replacement(text, Regex.of(pattern)));
        } catch (IllegalArgumentException e) {
            planning.error(
                    text,
                    String.valueOf(e.getMessage()),
                    "$1, \\1 and ${name} are groups; write \\$ for a dollar sign, and \\\\ for a backslash");
            return Optional.empty();
        }
    }

    /** Whether no name is repeated; each that is, is an error. */
    static boolean distinct(List<String> names, Planning planning) {
        Set<String> seen = new HashSet<>();
        names.stream()
                .filter(name -> !seen.add(name))
                .forEach(name -> planning.error(name, "'" + name + "' is named twice", "name it once"));
        return seen.size() == names.size();
    }
}
