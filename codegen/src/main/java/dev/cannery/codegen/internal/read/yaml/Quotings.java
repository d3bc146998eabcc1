package dev.cannery.codegen.internal.read.yaml;

import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What the writer of a value meant by its quotes and backslashes, where YAML reads them otherwise. */
final class Quotings {
    static final String ESCAPES = "inside double quotes YAML takes a backslash for an escape";

    private static final Set<String> PATH_KEYS = Set.of("file", "path");
    private static final Pattern QUOTED = Pattern.compile("(['\"])(.*)\\1(?:\\s+#.*)?");
    private static final Pattern DRIVE = Pattern.compile("[A-Za-z]:\\\\(?!\\\\)");

    /** An escape that gives a control character or a space, and whose backslash is not itself escaped. */
    private static final Pattern CONTROL = Pattern.compile("(?<!\\\\)(?:\\\\\\\\)*+\\\\[0abefnrtvLNP_]");

    private Quotings() {}

    /** Refuses escapes that are valid but cannot be meant: those of {@code "out\new.csv"}, or a regex's {@code "\bword"}. */
    static void checkEscapes(String key, Yaml.Scalar value) {
        if (value.style() != Yaml.Style.DOUBLE_QUOTED) {
            return;
        }
        int start = value.position().offset();
        String written = value.position().file().text().substring(start + 1, value.end() - 1);
        boolean path = PATH_KEYS.contains(key) || DRIVE.matcher(written).lookingAt();
        boolean boundary = value.text().length() > 1 && value.text().contains("\b") && written.contains("\\b");
        if (boundary || (path && CONTROL.matcher(written).find())) {
            throw new SyntaxError(start, ESCAPES, singleQuoted(written));
        }
    }

    /** The advice for a value in double quotes that YAML refuses for its backslashes, if this is one. */
    static Optional<String> forBackslashes(String written) {
        Matcher quoted = QUOTED.matcher(written);
        return quoted.matches() && written.startsWith("\"") && written.contains("\\") && !isJoined(quoted)
                ? Optional.of(singleQuoted(quoted.group(2)))
                : Optional.empty();
    }

    /** The value that is meant: without the quotes around {@code 'Bob's'}, but with those of {@code 'a' + 'b'}. */
    static String meant(String written) {
        Matcher quoted = QUOTED.matcher(written);
        return quoted.matches() && !isJoined(quoted) ? quoted.group(2) : written;
    }

    /** Whether the first quote is closed before an operator or a space, as it is in an expression. */
    private static boolean isJoined(Matcher quoted) {
        return quoted.group(2).matches("(?:\\\\.|[^\\\\%1$s])*+%1$s[^\\p{L}\\p{N}%1$s].*".formatted(quoted.group(1)));
    }

    private static String singleQuoted(String written) {
        return "write it in single quotes: " + Quotes.single(written.replace("\\\"", "\""));
    }
}
