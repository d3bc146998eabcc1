package dev.cannery.internal.function.js;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import dev.cannery.api.data.BadRowException;
import dev.cannery.internal.function.BuiltIn;
import dev.cannery.internal.function.Once;
import dev.cannery.internal.value.UserPatterns;
import org.jspecify.annotations.Nullable;

/** The methods that take or belong to a regex, each with the text first. */
@BuiltIn("regex#*")
public final class RegexMethods {
    /** A regex that is written in the script, and so is never changed. */
    public record Regex(Pattern pattern, boolean global) {}

    private RegexMethods() {}

    /** From flags, a slash and the pattern. */
    @Once
    public static Regex regex(String written) {
        String flags = written.substring(0, written.indexOf('/'));
        try {
            return new Regex(
                    UserPatterns.compile(RegexTranslator.translate(written.substring(flags.length() + 1), flags)),
                    flags.contains("g"));
        } catch (PatternSyntaxException e) {
            throw new BadRowException(e.getDescription());
        }
    }

    private static Matcher matcher(String text, Regex regex) {
        char[] units = text.toCharArray();
        for (int i = 0; i < units.length; i++) {
            units[i] = Character.isSurrogate(units[i]) ? RegexTranslator.STAND_IN : units[i];
        }
        return regex.pattern().matcher(new String(units));
    }

    public static boolean test(String text, Regex regex) {
        return matcher(text, regex).find();
    }

    public static double search(String text, Regex regex) {
        Matcher matcher = matcher(text, regex);
        return matcher.find() ? matcher.start() : -1;
    }

    private static boolean findsAnother(Matcher matcher, String text, Regex regex) {
        int from = Math.max(matcher.end(), matcher.start() + 1);
        return regex.global() && from <= text.length() && matcher.find(from);
    }

    private static void addGroups(Matcher matcher, String text, int first, int last, JsArray to) {
        for (int i = first; i <= last; i++) {
            to.elements.add(matcher.start(i) < 0 ? Undefined.VALUE : text.substring(matcher.start(i), matcher.end(i)));
        }
    }

    public static @Nullable Object match(String text, Regex regex) {
        Matcher matcher = matcher(text, regex);
        if (!matcher.find()) {
            return null;
        }
        JsArray found = new JsArray();
        if (!regex.global()) {
            found.put("index", (double) matcher.start());
            found.put("input", text);
            found.put("groups", Undefined.VALUE);
        }
        do {
            addGroups(matcher, text, 0, regex.global() ? 0 : matcher.groupCount(), found);
        } while (findsAnother(matcher, text, regex));
        return found;
    }

    public static String replace(String text, Regex regex, String template) {
        Matcher matcher = matcher(text, regex);
        StringBuilder out = new StringBuilder();
        int[] groups = new int[template.contains("$") ? 2 * matcher.groupCount() + 2 : 2];
        int done = 0;
        for (boolean found = matcher.find(); found; found = findsAnother(matcher, text, regex)) {
            for (int i = 0; i < groups.length; i++) {
                groups[i] = i % 2 == 0 ? matcher.start(i / 2) : matcher.end(i / 2);
            }
            StringMethods.substitute(template, text, groups, out.append(text, done, groups[0]));
            done = groups[1];
        }
        return out.append(text, done, text.length()).toString();
    }

    public static String replaceAll(String text, Regex regex, String template) {
        if (!regex.global()) {
            throw Errors.type("replaceAll must be called with a global RegExp");
        }
        return replace(text, regex, template);
    }

    public static Object split(String text, Regex regex) {
        Matcher matcher = matcher(text, regex);
        JsArray parts = new JsArray();
        if (text.isEmpty() && matcher.find()) {
            return parts;
        }
        int done = 0;
        int from = 0;
        while (from < text.length() && matcher.find(from) && matcher.start() < text.length()) {
            if (matcher.end() == done) {
                from++;
            } else {
                parts.elements.add(text.substring(done, matcher.start()));
                addGroups(matcher, text, 1, matcher.groupCount(), parts);
                done = matcher.end();
                from = done;
            }
        }
        parts.elements.add(text.substring(done));
        return parts;
    }
}
