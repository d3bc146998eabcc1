package dev.cannery.internal.function.regex;

import dev.cannery.api.data.BadRowException;
import dev.cannery.api.data.Cell;
import dev.cannery.api.data.TextCell;
import dev.cannery.api.data.Type;
import dev.cannery.internal.value.TextBuilder;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Replaces the matches of regexes, for one thread. It takes a replacement apart again only when that changes. */
public final class Substitution {
    private final Search search = new Search();
    private final TextBuilder out = new TextBuilder();
    private final TextCell template = (TextCell) Cell.of(Type.STRING);
    private @Nullable Regex regex;
    private @Nullable Replacement replacement;

    /** A replacement, taken apart; it is a bad row if it names a group that is not there. */
    public static Replacement parse(String text, Regex regex) {
        try {
            return new Replacement(text, regex);
        } catch (IllegalArgumentException e) {
            throw new BadRowException("the replacement names a group that the regex lacks", text);
        }
    }

    @SuppressWarnings("ReferenceEquality") // An equal regex would only cost a new replacement.
    public void replaceAll(TextCell text, Regex pattern, TextCell with, TextCell result) {
        if (replacement == null || regex != pattern || !isTemplate(with)) {
            replacement = parse(with.get(), pattern);
            regex = pattern;
            template.copyFrom(with);
        }
        replacement.replaceAll(text, result, search, out);
    }

    private boolean isTemplate(TextCell text) {
        return Arrays.equals(
                template.array(), 0, template.length(), text.array(), text.offset(), text.offset() + text.length());
    }
}
