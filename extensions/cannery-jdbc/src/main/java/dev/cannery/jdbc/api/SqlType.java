package dev.cannery.jdbc.api;

import dev.cannery.api.data.Type;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A type as a database spells it, taken apart.
 *
 * @param name in lower case, without what the other components hold
 * @param size the first number in parentheses, or {@link #UNSIZED}
 * @param labels the values of an {@code enum} or a {@code set}
 */
public record SqlType(
        String spelling, String name, int size, int scale, boolean unsigned, boolean array, List<String> labels) {
    public static final int UNSIZED = -1;

    private static final Pattern SIZE = Pattern.compile("\\( *(\\d{1,9}) *(?:, *(-?\\d{1,9}) *)?\\)");
    private static final Pattern LABEL = Pattern.compile("'((?:[^']++|'')*+)'");
    private static final Pattern ESCAPE = Pattern.compile("''|\\\\[\\\\nr0]");
    private static final Pattern NOT_NAME = Pattern.compile("(?s)\\(.*\\)|/\\*.*?\\*/|\\[]|\\b(unsigned|zerofill)\\b");

    public static SqlType parse(String spelling) {
        String lower = spelling.toLowerCase(Locale.ROOT);
        Matcher size = SIZE.matcher(lower);
        boolean sized = size.find();
        return new SqlType(
                spelling,
                NOT_NAME.matcher(lower).replaceAll("").strip().replaceAll(" +", " "),
                sized ? Integer.parseInt(size.group(1)) : UNSIZED,
                sized && size.group(2) != null ? Integer.parseInt(size.group(2)) : 0,
                lower.contains("unsigned"),
                lower.endsWith("[]"),
                LABEL.matcher(spelling)
                        .results()
                        .map(label -> unescape(label.group(1)))
                        .toList());
    }

    private static String unescape(String label) {
        return ESCAPE.matcher(label).replaceAll(escape -> switch (escape.group().charAt(1)) {
            case 'n' -> "\n";
            case 'r' -> "\r";
            case '0' -> "\0";
            default -> Matcher.quoteReplacement(escape.group().substring(1));
        });
    }

    public boolean isSized() {
        return size != UNSIZED;
    }

    /** The nearest decimal. One without a size gets the widest there is, with room on both sides of the point. */
    public Type decimal() {
        if (size < 1) {
            return Type.decimal(Type.MAX_PRECISION, 30);
        }
        int precision = Math.min(Math.max(size - Math.min(scale, 0), scale), Type.MAX_PRECISION);
        return Type.decimal(precision, Math.max(0, Math.min(scale, precision)));
    }

    public Type text(boolean padded) {
        return size < 1 ? Type.STRING : padded ? Type.character(size) : Type.varchar(size);
    }

    @Override
    public String toString() {
        return spelling;
    }
}
