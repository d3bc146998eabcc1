package dev.cannery.internal.function.regex;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cannery.api.data.Cell;
import dev.cannery.api.data.TextCell;
import dev.cannery.api.data.Type;
import dev.cannery.internal.value.Cells;
import dev.cannery.internal.value.TextBuilder;
import java.util.ArrayList;
import java.util.List;

/**
 * The text that replaces a match, taken apart once. {@code $1}, {@code \1}, {@code ${name}} and {@code \g<name>} are
 * groups, and a backslash escapes a dollar sign and itself.
 */
public final class Replacement {
    private static final int MOST_DIGITS = 9;

    private final Regex regex;
    /** One more than there are groups; a group stands between each two. */
    private final List<byte[]> texts = new ArrayList<>();

    private final List<Integer> groups = new ArrayList<>();

    /** Throws {@link IllegalArgumentException} if the text names a group that the pattern lacks. */
    public Replacement(String template, Regex pattern) {
        regex = pattern;
        StringBuilder text = new StringBuilder();
        int at = 0;
        while (at < template.length()) {
            char c = template.charAt(at++);
            char next = at < template.length() ? template.charAt(at) : 0;
            if (c == '\\' && (next == '$' || next == '\\')) {
                text.append(template.charAt(at++));
            } else if (((c == '$' || c == '\\') && isDigit(next))
                    || (c == '$' && next == '{' && template.indexOf('}', at) > 0)
                    || (c == '\\' && template.startsWith("g<", at) && template.indexOf('>', at) > 0)) {
                texts.add(text.toString().getBytes(UTF_8));
                text.setLength(0);
                at = group(template, next == 'g' ? at + 1 : at, pattern);
            } else {
                text.append(c);
            }
        }
        texts.add(text.toString().getBytes(UTF_8));
    }

    /** Reads the reference that starts here, and returns its end. A number takes as many digits as still name a group. */
    private int group(String template, int start, Regex pattern) {
        boolean braced = !isDigit(template.charAt(start));
        int end = braced ? template.indexOf(template.charAt(start) == '{' ? '}' : '>', start) + 1 : start + 1;
        while (!braced
                && end < template.length()
                && isDigit(template.charAt(end))
                && number(template.substring(start, end + 1)) <= pattern.groupCount()) {
            end++;
        }
        String name = braced ? template.substring(start + 1, end - 1) : template.substring(start, end);
        int named = name.isEmpty() ? -1 : pattern.program.groups.indexOf(name);
        int group = named < 0 ? number(name) : named + 1;
        if (group > pattern.groupCount()) {
            throw new IllegalArgumentException("the pattern has no group " + name);
        }
        groups.add(group);
        return end;
    }

    private static int number(String name) {
        boolean digits = !name.isEmpty() && name.length() <= MOST_DIGITS;
        for (int i = 0; i < name.length(); i++) {
            digits &= isDigit(name.charAt(i));
        }
        return digits ? Integer.parseInt(name) : Integer.MAX_VALUE;
    }

    private static boolean isDigit(char c) {
        return c >= '0' && c <= '9';
    }

    /** Whether it puts in any group of the match. */
    public boolean hasGroups() {
        return !groups.isEmpty();
    }

    public String replaceAll(String text) {
        TextCell result = (TextCell) Cell.of(Type.STRING);
        replaceAll((TextCell) Cells.holding(Type.STRING, text), result, new Search(), new TextBuilder());
        return result.get();
    }

    /** Replaces every match of its regex. A group that took no part in a match is empty. */
    public void replaceAll(TextCell text, TextCell result, Search search, TextBuilder out) {
        byte[] bytes = text.array();
        int copied = text.offset();
        search.begin(regex, text);
        out.begin();
        while (search.find()) {
            out.append(bytes, copied, search.start(0)).buffer().append(texts.get(0));
            for (int i = 0; i < groups.size(); i++) {
                int group = groups.get(i);
                if (search.start(group) >= 0) {
                    out.append(bytes, search.start(group), search.end(group));
                }
                out.buffer().append(texts.get(i + 1));
            }
            copied = search.end(0);
        }
        out.append(bytes, copied, text.offset() + text.length()).finish(result);
    }
}
