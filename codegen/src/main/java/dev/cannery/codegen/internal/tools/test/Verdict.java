package dev.cannery.codegen.internal.tools.test;

import java.time.Duration;
import java.util.List;

/**
 * How a test went.
 *
 * @param failures a line for each thing that was not as expected, safe to print
 * @param recorded whether its expected rows were written anew
 */
public record Verdict(String name, Duration time, List<String> failures, boolean recorded) {
    public boolean passed() {
        return failures.isEmpty();
    }
}
