package dev.cannery.codegen.internal.tools.display;

import dev.cannery.internal.run.MessageText;
import org.jspecify.annotations.Nullable;

/** Makes text safe to show. */
public final class Printable {
    private static final int JOINER = 0x200D;

    private Printable() {}

    /** The text on one line, with all that is unseen or steers a terminal spelt out: controls, bidi marks and the like. */
    public static String of(String text) {
        StringBuilder shown = new StringBuilder();
        MessageText.escape(text)
                .codePoints()
                .forEach(c -> shown.append(isSeen(c) ? Character.toString(c) : "\\u%04x".formatted(c)));
        return shown.toString();
    }

    private static boolean isSeen(int c) {
        return switch (Character.getType(c)) {
            case Character.FORMAT -> c == JOINER;
            case Character.LINE_SEPARATOR, Character.PARAGRAPH_SEPARATOR, Character.SURROGATE -> false;
            default -> c != 0xFFFE && c != 0xFFFF;
        };
    }

    /** A cell's text, in quotes where it could else be taken for null, for nothing, or for other text. */
    public static String cell(@Nullable String text) {
        if (text == null) {
            return "null";
        }
        boolean doubtful = text.isEmpty() || text.equals("null") || !text.equals(text.strip());
        return doubtful ? '"' + of(text) + '"' : of(text);
    }
}
