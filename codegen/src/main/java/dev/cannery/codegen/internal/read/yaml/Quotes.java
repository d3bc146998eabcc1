package dev.cannery.codegen.internal.read.yaml;

import java.util.regex.Pattern;

/** Any text as a YAML scalar on one line, in the fewest quotes with which every YAML 1.2 tool reads it as that text. */
public final class Quotes {
    private static final Pattern NOT_TEXT = Pattern.compile("(?i)null|true|false|0x\\p{XDigit}+|0o[0-7]+"
            + "|[-+]?(\\d+\\.?\\d*|\\.\\d+)(e[-+]?\\d+)?|[-+]?\\.(inf|nan)");
    private static final Pattern PLAIN = Pattern.compile("(?!.*(: | #|[ :]$))([\\p{L}\\w/$(]|\\.\\.?/).*");
    private static final Pattern PLAIN_IN_FLOW = Pattern.compile("[\\p{L}\\w/][\\p{L}\\w./* -]*(?<! )");

    private Quotes() {}

    /** For a value that has the rest of its line to itself. */
    public static String inBlock(String text) {
        return isPlain(text, PLAIN) ? text : always(text);
    }

    /** For a key, or a value inside brackets. */
    public static String inFlow(String text) {
        return isPlain(text, PLAIN_IN_FLOW) ? text : always(text);
    }

    /** In the quotes that need the least escaping. */
    public static String always(String text) {
        return text.contains("\"") || text.contains("\\") ? single(text) : doubled(text);
    }

    /** In single quotes, unless the text needs an escape. */
    public static String single(String text) {
        return isPrintable(text) ? "'" + text.replace("'", "''") + "'" : doubled(text);
    }

    /** In double quotes, which JSON, YAML and CEL all read alike. */
    public static String doubled(String text) {
        StringBuilder quoted = new StringBuilder("\"");
        text.codePoints().forEach(c -> quoted.append(escaped(c)));
        return quoted.append('"').toString();
    }

    private static String escaped(int c) {
        return switch (c) {
            case '"' -> "\\\"";
            case '\\' -> "\\\\";
            case '\n' -> "\\n";
            case '\r' -> "\\r";
            case '\t' -> "\\t";
            default -> isPrintable(c) ? Character.toString(c) : "\\u%04X".formatted(c);
        };
    }

    private static boolean isPlain(String text, Pattern form) {
        return isPrintable(text)
                && form.matcher(text).matches()
                && !NOT_TEXT.matcher(text).matches();
    }

    public static boolean isPrintable(String text) {
        return text.codePoints().allMatch(Quotes::isPrintable);
    }

    private static boolean isPrintable(int c) {
        return !Character.isISOControl(c)
                && Character.getType(c) != Character.SURROGATE
                && "\u2028\u2029\uFEFF\uFFFE\uFFFF".indexOf(c) < 0;
    }
}
