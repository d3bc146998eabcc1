package dev.cannery.internal.function.js;

import com.google.re2j.PatternSyntaxException;
import dev.cannery.api.data.BadRowException;
import dev.cannery.internal.function.regex.Regex;
import dev.cannery.internal.value.Precompiled;
import dev.cannery.internal.value.UserPatterns;

/** A regex that is written in the script, and so is never changed. Its source is its flags, a slash and its pattern. */
public final class JsRegex implements Precompiled {
    final Regex regex;
    final boolean global;

    public JsRegex(String source, String table) {
        regex = new Regex(source, table);
        global = source.lastIndexOf('g', source.indexOf('/')) >= 0;
    }

    static JsRegex of(String source) {
        int slash = source.indexOf('/');
        try {
            String translated = RegexTranslator.translate(source.substring(slash + 1), source.substring(0, slash));
            return new JsRegex(
                    source, Regex.of(UserPatterns.compile(translated)).table());
        } catch (PatternSyntaxException e) {
            throw new BadRowException(e.getDescription());
        }
    }

    @Override
    public String table() {
        return regex.table();
    }
}
