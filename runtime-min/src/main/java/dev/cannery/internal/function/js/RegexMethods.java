package dev.cannery.internal.function.js;

import dev.cannery.internal.function.BuiltIn;
import dev.cannery.internal.function.Once;
import dev.cannery.internal.function.Scratch;
import org.jspecify.annotations.Nullable;

/** The methods that take or belong to a regex, each with the text first. */
@BuiltIn("regex#*")
public final class RegexMethods {

    private RegexMethods() {}

    /** From flags, a slash and the pattern. */
    @Once
    public static JsRegex regex(String written) {
        return JsRegex.of(written);
    }

    public static boolean test(String text, JsRegex regex, @Scratch UnitSearch search) {
        return search.begin(text, regex).find();
    }

    public static double search(String text, JsRegex regex, @Scratch UnitSearch search) {
        search.begin(text, regex);
        return search.find() ? search.start(0) : -1;
    }

    private static void addGroups(UnitSearch search, String text, int first, int last, JsArray to) {
        for (int i = first; i <= last; i++) {
            to.elements.add(search.start(i) < 0 ? Undefined.VALUE : text.substring(search.start(i), search.end(i)));
        }
    }

    public static @Nullable Object match(String text, JsRegex regex, @Scratch UnitSearch search) {
        search.begin(text, regex);
        if (!search.find()) {
            return null;
        }
        JsArray found = new JsArray();
        if (!regex.global) {
            found.put("index", (double) search.start(0));
            found.put("input", text);
            found.put("groups", Undefined.VALUE);
        }
        do {
            addGroups(search, text, 0, regex.global ? 0 : regex.regex.groupCount(), found);
        } while (regex.global && search.find());
        return found;
    }

    public static String replace(String text, JsRegex regex, String template, @Scratch UnitSearch search) {
        search.begin(text, regex);
        StringBuilder out = new StringBuilder();
        int[] groups = new int[template.contains("$") ? 2 * regex.regex.groupCount() + 2 : 2];
        int done = 0;
        for (boolean found = search.find(); found; found = regex.global && search.find()) {
            for (int i = 0; i < groups.length; i++) {
                groups[i] = i % 2 == 0 ? search.start(i / 2) : search.end(i / 2);
            }
            StringMethods.substitute(template, text, groups, out.append(text, done, groups[0]));
            done = groups[1];
        }
        return out.append(text, done, text.length()).toString();
    }

    public static String replaceAll(String text, JsRegex regex, String template, @Scratch UnitSearch search) {
        if (!regex.global) {
            throw Errors.type("replaceAll must be called with a global RegExp");
        }
        return replace(text, regex, template, search);
    }

    public static Object split(String text, JsRegex regex, @Scratch UnitSearch search) {
        search.begin(text, regex);
        JsArray parts = new JsArray();
        if (text.isEmpty() && search.find()) {
            return parts;
        }
        int done = 0;
        int from = 0;
        while (from < text.length() && search.findFrom(from) && search.start(0) < text.length()) {
            if (search.end(0) == done) {
                from++;
            } else {
                parts.elements.add(text.substring(done, search.start(0)));
                addGroups(search, text, 1, regex.regex.groupCount(), parts);
                done = search.end(0);
                from = done;
            }
        }
        parts.elements.add(text.substring(done));
        return parts;
    }
}
