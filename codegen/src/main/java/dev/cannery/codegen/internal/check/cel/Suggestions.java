package dev.cannery.codegen.internal.check.cel;

import dev.cannery.internal.cli.Spelling;
import java.util.Collection;
import java.util.Optional;

/** Hints for a name that is nearly right. */
final class Suggestions {
    private Suggestions() {}

    static Optional<String> closest(String name, Collection<String> known) {
        return Spelling.closest(name, known).map(close -> "did you mean '" + close + "'?");
    }
}
