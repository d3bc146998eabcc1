package dev.cannery.internal.function.library;

import com.google.re2j.Pattern;
import dev.cannery.api.data.BadRowException;
import dev.cannery.internal.function.Regexes;
import dev.cannery.internal.transform.Replacement;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/** A user's regex, which is compiled once for each set of flags that it meets. Any thread may use it. */
public final class Regex {
    /** RE2's bits for some of {@code i}, {@code n} and {@code m}. */
    public record Flags(int bits) {}

    private record Template(String text, Replacement replacement) {}

    private static final int ALL_FLAGS = Pattern.CASE_INSENSITIVE | Pattern.DOTALL | Pattern.MULTILINE;

    private final Pattern plain;
    private final AtomicReferenceArray<Pattern> flagged = new AtomicReferenceArray<>(ALL_FLAGS + 1);
    private volatile @Nullable Template last;

    Regex(String source) {
        plain = Regexes.compile(source);
    }

    Pattern with(@Nullable Flags flags) {
        if (flags == null) {
            return plain;
        }
        if (flagged.get(flags.bits()) == null) {
            flagged.set(flags.bits(), Pattern.compile(plain.pattern(), flags.bits()));
        }
        return flagged.get(flags.bits());
    }

    /** A replacement, taken apart; it is a bad row if it names a group that is not there. */
    public Replacement replacement(String text) {
        Template template = last;
        if (template == null || !template.text().equals(text)) {
            try {
                template = new Template(text, new Replacement(text, plain));
            } catch (IllegalArgumentException e) {
                throw new BadRowException("the replacement names a group that the regex lacks", text);
            }
            last = template;
        }
        return template.replacement();
    }

    /** The number of one of its groups; any other is a bad row. */
    public int group(long number) {
        if (number < 0 || number > plain.groupCount()) {
            throw new BadRowException("expected a group from 0 to " + plain.groupCount(), number);
        }
        return (int) number;
    }
}
