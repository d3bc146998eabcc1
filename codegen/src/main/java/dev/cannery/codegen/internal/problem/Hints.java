package dev.cannery.codegen.internal.problem;

import static java.util.stream.Collectors.joining;

import dev.cannery.internal.cli.Spelling;
import java.util.Collection;

/** Hints for names that are not known. */
public final class Hints {
    private static final int MOST_LISTED = 30;

    private Hints() {}

    /** Offers the closest name, or else lists them: {@code choices("stauts", "columns", names)}. */
    public static String choices(String name, String plural, Collection<String> known) {
        return Spelling.closest(name, known)
                .map(close -> "did you mean '" + close + "'?")
                .orElseGet(() -> list(plural, known));
    }

    public static String list(String plural, Collection<String> known) {
        if (known.isEmpty()) {
            return "there are no " + plural;
        }
        String more = known.size() > MOST_LISTED ? " and " + (known.size() - MOST_LISTED) + " more" : "";
        return known.stream().limit(MOST_LISTED).collect(joining(", ", "the " + plural + " are ", more));
    }
}
