package dev.cannery.codegen.internal.check;

import com.google.re2j.PatternSyntaxException;
import dev.cannery.codegen.internal.problem.Hints;
import dev.cannery.internal.value.UserPatterns;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** Chooses tables by whole name or by {@code /regex/}. */
public final class TablePatterns {
    private TablePatterns() {}

    /** Takes an error about one of the patterns. */
    public interface Complaint {
        void error(Object pattern, String message, String hint);
    }

    /** The names that any pattern matches. A pattern that matches none is an error. */
    public static Set<String> match(List<String> patterns, List<String> names, Complaint complaint) {
        Set<String> matched = new HashSet<>();
        for (String pattern : patterns) {
            try {
                boolean regex = pattern.length() > 1 && pattern.startsWith("/") && pattern.endsWith("/");
                Predicate<String> test = regex
                        ? UserPatterns.compile(pattern.substring(1, pattern.length() - 1))::matches
                        : pattern::equals;
                List<String> found = names.stream().filter(test).toList();
                if (found.isEmpty()) {
                    complaint.error(
                            pattern,
                            "no table here matches '" + pattern + "'",
                            Hints.choices(pattern, "tables", names));
                }
                matched.addAll(found);
            } catch (PatternSyntaxException e) {
                complaint.error(
                        pattern, "this is not a regular expression: " + e.getDescription(), "the syntax is RE2's");
            }
        }
        return matched;
    }
}
