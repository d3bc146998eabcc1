package dev.cannery.internal.transform;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import java.util.ArrayList;
import java.util.List;

/**
 * The text that replaces a match, taken apart once. {@code $1}, {@code \1}, {@code ${name}} and {@code \g<name>} are
 * groups, and a backslash escapes a dollar sign and itself.
 */
public final class Replacement {
    /** One more than there are groups; a group stands between each two. */
    private final List<String> texts = new ArrayList<>();

    private final List<Integer> groups = new ArrayList<>();

    /** Throws {@link IllegalArgumentException} if the text names a group that the pattern lacks. */
    public Replacement(String template, Pattern pattern) {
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
                texts.add(text.toString());
                text.setLength(0);
                at = group(template, next == 'g' ? at + 1 : at, pattern);
            } else {
                text.append(c);
            }
        }
        texts.add(text.toString());
    }

    /** Reads the reference that starts here, and returns its end. A number takes as many digits as still name a group. */
    private int group(String template, int start, Pattern pattern) {
        boolean braced = !isDigit(template.charAt(start));
        int end = braced ? template.indexOf(template.charAt(start) == '{' ? '}' : '>', start) + 1 : start + 1;
        while (!braced
                && end < template.length()
                && isDigit(template.charAt(end))
                && number(template.substring(start, end + 1)) <= pattern.groupCount()) {
            end++;
        }
        String name = braced ? template.substring(start + 1, end - 1) : template.substring(start, end);
        int group = pattern.namedGroups().getOrDefault(name, number(name));
        if (group > pattern.groupCount()) {
            throw new IllegalArgumentException("the pattern has no group " + name);
        }
        groups.add(group);
        return end;
    }

    private static int number(String name) {
        return name.matches("[0-9]{1,9}") ? Integer.parseInt(name) : Integer.MAX_VALUE;
    }

    private static boolean isDigit(char c) {
        return c >= '0' && c <= '9';
    }

    /** Whether it puts in any group of the match. */
    public boolean hasGroups() {
        return !groups.isEmpty();
    }

    /** The text with every match replaced. A group that took no part in a match is empty. */
    public String replaceAll(Matcher matcher, String text) {
        StringBuilder result = new StringBuilder();
        int copied = 0;
        while (matcher.find()) {
            // After an empty match the search moves on by one char, which may be half of a character.
            if (matcher.start() > 0
                    && matcher.start() < text.length()
                    && Character.isLowSurrogate(text.charAt(matcher.start()))) {
                continue;
            }
            result.append(text, copied, matcher.start()).append(texts.get(0));
            for (int i = 0; i < groups.size(); i++) {
                String group = matcher.group(groups.get(i));
                result.append(group == null ? "" : group).append(texts.get(i + 1));
            }
            copied = matcher.end();
        }
        return result.append(text, copied, text.length()).toString();
    }
}
