package dev.cannery.codegen.internal.read.yaml;

import dev.cannery.codegen.internal.problem.Position;

/**
 * Finds a character of a scalar's value in the file. Folding and indentation change only white space, so the n-th
 * visible character of the value is the n-th of the source, once quotes and escapes are allowed for.
 */
final class ScalarOffsets {
    private ScalarOffsets() {}

    static Position locate(Yaml.Scalar scalar, int offset) {
        String value = scalar.text();
        int wanted = Math.max(0, Math.min(offset, value.length()));
        boolean pastEnd = value.substring(wanted).isBlank();
        long remaining = value.chars()
                .limit(wanted)
                .filter(c -> !Character.isWhitespace(c))
                .count();
        String source = scalar.position().file().text();
        int at = firstOfValue(scalar, source);
        while (at < scalar.end() && !(pastEnd && remaining <= 0)) {
            int width = width(scalar.style(), source, at);
            int visible = visible(source, at, width);
            if (visible > 0 && remaining <= 0) {
                break;
            }
            remaining -= visible;
            at += width;
        }
        return scalar.position().file().at(at);
    }

    private static int firstOfValue(Yaml.Scalar scalar, String source) {
        int start = scalar.position().offset();
        return switch (scalar.style()) {
            case PLAIN -> start;
            case SINGLE_QUOTED, DOUBLE_QUOTED -> start + 1;
            case BLOCK -> Math.max(start, source.indexOf('\n', start));
        };
    }

    /** How many characters of the source make the next character of the value. */
    private static int width(Yaml.Style style, String source, int at) {
        if (style == Yaml.Style.SINGLE_QUOTED && source.startsWith("''", at)) {
            return 2;
        }
        if (style != Yaml.Style.DOUBLE_QUOTED || source.charAt(at) != '\\') {
            return 1;
        }
        return switch (source.charAt(at + 1)) {
            case 'x' -> 4;
            case 'u' -> 6;
            case 'U' -> 10;
            default -> 2;
        };
    }

    /** How many visible chars of the value those are. */
    private static int visible(String source, int at, int width) {
        if (width == 1) {
            return Character.isWhitespace(source.charAt(at)) ? 0 : 1;
        }
        if (width == 2) {
            return "ntrfvLP \t\r\n".indexOf(source.charAt(at + 1)) < 0 ? 1 : 0;
        }
        int codePoint = Integer.parseInt(source, at + 2, at + width, 16);
        return Character.isWhitespace(codePoint) ? 0 : Character.charCount(codePoint);
    }
}
