package dev.cannery.internal.function.regex;

import com.google.re2j.Pattern;
import dev.cannery.internal.value.Precompiled;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/** A compiled regular expression. Any thread may use it, with a {@link Search} of its own. */
public final class Regex implements Precompiled {
    /** RE2's bits for some of {@code i}, {@code n} and {@code m}. */
    public record Flags(int bits) {}

    private static final int ALL_FLAGS = Pattern.CASE_INSENSITIVE | Pattern.DOTALL | Pattern.MULTILINE;

    final Program program;
    private final String source;
    private final String table;
    private final AtomicReferenceArray<Regex> flagged = new AtomicReferenceArray<>(ALL_FLAGS + 1);

    public Regex(String source, String table) {
        this.source = source;
        this.table = table;
        program = new Program(table);
    }

    public static Regex of(Pattern pattern) {
        return new Regex(pattern.pattern(), RegexCompiler.table(pattern));
    }

    @Override
    public String table() {
        return table;
    }

    /** The same regex under some flags. It is compiled when it first meets them. */
    public Regex with(@Nullable Flags flags) {
        if (flags == null) {
            return this;
        }
        if (flagged.get(flags.bits()) == null) {
            flagged.set(flags.bits(), of(Pattern.compile(source, flags.bits())));
        }
        return flagged.get(flags.bits());
    }

    public int groupCount() {
        return program.groups.size();
    }
}
