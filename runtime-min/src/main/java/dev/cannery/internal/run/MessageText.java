package dev.cannery.internal.run;

import java.util.HexFormat;

/** Shows users' values in messages: on one line, cut short, and unable to steer a terminal. */
public final class MessageText {
    private static final int LONGEST = 200;

    private MessageText() {}

    public static String quote(String value) {
        int end = value.codePointCount(0, value.length()) > LONGEST
                ? value.offsetByCodePoints(0, LONGEST)
                : value.length();
        return "'" + escape(value.substring(0, end)) + (end < value.length() ? "...'" : "'");
    }

    /** The text with its control characters spelt out. */
    public static String escape(String text) {
        StringBuilder escaped = new StringBuilder();
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            switch (c) {
                case '\n' -> escaped.append("\\n");
                case '\r' -> escaped.append("\\r");
                case '\t' -> escaped.append("\\t");
                default ->
                    escaped.append(
                            Character.isISOControl(c) ? "\\u" + HexFormat.of().toHexDigits(c) : c);
            }
        }
        return escaped.toString();
    }
}
