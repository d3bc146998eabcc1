package dev.cannery.benchmark;

import java.util.Locale;

/** Prints the results. */
final class Markdown {
    private Markdown() {}

    static void section(String title, String method, Object... values) {
        line("%n## %s%n", title);
        line(method, values);
    }

    static void table(String... columns) {
        line("%n| %s |%n|%s", String.join(" | ", columns), "---|".repeat(columns.length));
    }

    static void line(String format, Object... values) {
        System.out.println(String.format(Locale.ROOT, format, values));
    }
}
