package dev.cannery.internal.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;

/**
 * Compiles a time pattern into a table of steps, for a {@link StepWriter} or a {@link StepReader}. A step is two characters:
 * a field's letter and its count, or {@link #TEXT} and a byte of UTF-8. A pattern that they cannot follow has no steps,
 * and is left to java.time.
 */
final class TimeSteps {
    static final char TEXT = '\'';
    /** Stands for no text, but says that the pattern's own text calls the time one in UTC. */
    static final char IN_UTC = '!';

    private static final String NONE = "";

    private TimeSteps() {}

    static String forWriting(PatternLetters letters) {
        return compile(letters, false);
    }

    /** In these steps the count 1 means one digit or two, and for a fraction the count 0 means any number of digits. */
    static String forReading(PatternLetters letters) {
        boolean hasDate = letters.has("yu") && letters.has("M") && letters.has("d");
        boolean whole = (hasDate || !letters.has("yuMdE"))
                && letters.has("h") == letters.has("a")
                && (letters.has("Hh") || !letters.has("m"))
                && (letters.has("m") || !letters.has("s"))
                && (letters.has("s") || !letters.has("S"));
        // A part that is given twice must agree with itself.
        for (String part : List.of("yu", "M", "d", "E", "Hh", "a", "m", "s", "S", "XxZ")) {
            whole &= letters.fields().stream().filter(field -> field.is(part)).count() <= 1;
        }
        return whole ? compile(letters, true) : NONE;
    }

    private static String compile(PatternLetters letters, boolean reading) {
        StringBuilder steps = new StringBuilder(letters.saysUtc() ? IN_UTC + "0" : "");
        boolean followed = appendText(letters.field(0).before(), steps);
        for (int i = 0; i < letters.fields().size(); i++) {
            PatternField field = letters.field(i);
            int count = reading ? countToRead(field, letters.standsAlone(i)) : field.count();
            steps.append(field.is("u") ? 'y' : field.letter()).append((char) ('0' + count));
            followed &= isKnown(field) && count >= 0 && appendText(field.after(), steps);
        }
        return followed ? steps.toString() : NONE;
    }

    private static boolean isKnown(PatternField field) {
        return switch (field.letter()) {
            case 'y', 'u', 'M', 'E' -> field.count() <= 4;
            case 'd', 'H', 'h', 'm', 's', 'S' -> true;
            case 'a' -> field.count() == 1;
            case 'X', 'x' -> field.count() == 2 || field.count() == 3;
            case 'Z' -> field.count() <= 3;
            default -> false;
        };
    }

    /** Follows {@link PatternParsers}. It is -1 for a number whose width is known only from its neighbours'. */
    private static int countToRead(PatternField field, boolean standsAlone) {
        if (field.is("yu")) {
            return field.count() == 2 ? 2 : 4;
        } else if (field.is("S")) {
            return standsAlone && field.before().endsWith(".") ? 0 : field.count();
        } else if (field.isNumber()) {
            return standsAlone ? 1 : field.count() == 2 ? 2 : -1;
        }
        return field.count();
    }

    /** Appends what stands between two fields, unless it has padding or an optional part. */
    private static boolean appendText(String written, StringBuilder steps) {
        byte[] bytes = written.getBytes(UTF_8);
        boolean quoted = false;
        for (int at = 0; at < bytes.length; at++) {
            boolean doubled = bytes[at] == '\'' && at + 1 < bytes.length && bytes[at + 1] == '\'';
            if (!quoted && "[]p".indexOf(bytes[at]) >= 0) {
                return false;
            } else if (bytes[at] == '\'' && !doubled) {
                quoted = !quoted;
            } else {
                steps.append(TEXT).append((char) (bytes[at] & 0xFF));
                at += doubled ? 1 : 0;
            }
        }
        return !written.contains("'''") && UTF_8.newEncoder().canEncode(written);
    }
}
