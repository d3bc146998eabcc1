package dev.cannery.codegen.internal.cel;

import java.util.Collection;
import java.util.Optional;

/** Hints for a name that is nearly right. */
final class Suggestions {
    private Suggestions() {}

    static Optional<String> closest(String name, Collection<String> known) {
        return known.stream().filter(name::equalsIgnoreCase).findFirst().map(close -> "did you mean '" + close + "'?");
    }
}
