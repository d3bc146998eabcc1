package dev.cannery.codegen.internal.builtin.text;

import com.google.auto.service.AutoService;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import dev.cannery.api.data.Column;
import dev.cannery.api.data.Kind;
import dev.cannery.api.data.Type;
import dev.cannery.api.plan.Accepts;
import dev.cannery.api.plan.Code;
import dev.cannery.api.plan.Doc;
import dev.cannery.api.plan.Example;
import dev.cannery.api.plan.Factory;
import dev.cannery.api.plan.Range;
import dev.cannery.api.plan.TransformPlanning;
import dev.cannery.internal.function.regex.Regex;
import dev.cannery.internal.function.regex.Replacement;
import dev.cannery.internal.transform.RegexReplacer;
import dev.cannery.internal.transform.Replacer;
import dev.cannery.internal.value.UserPatterns;
import java.util.List;
import java.util.Optional;

/** The {@code replace} transform. */
@AutoService(Factory.class)
public final class Replace extends TextTransform<Replace.Options> {
    @Doc("Replaces every match in some columns.")
    @Example(
            fields = "mail: string",
            yaml = "replace: {fields: [mail], pattern: '^(.).*@', with: '$1***@', regex: true}",
            in = "{\"mail\":\"ann@example.com\"}",
            out = "{\"mail\":\"a***@example.com\"}")
    public record Options(
            @Accepts(Kind.STRING) @Range(min = 1) @Doc("The columns.")
            List<Column> fields,

            @Code("regex") @Range(min = 1) @Doc("What to look for.")
            String pattern,

            @Code("regex") @Doc("What to put in its place. With `regex`, `$1`, `\\1` and `${name}` are groups.")
            String with,

            @Doc("Whether the pattern is a regular expression (RE2). By default it is plain text.")
            Optional<Boolean> regex) {}

    public Replace() {
        super("replace", Options.class, "Replace text");
    }

    @Override
    public void plan(Options options, TransformPlanning planning) {
        boolean regex = options.regex().orElse(false);
        if (options.regex().isEmpty() && usesGroups(options)) {
            planning.error(
                    options.with(),
                    "this names a group, but the pattern is taken as plain text",
                    "add regex: true, or regex: false if both are meant as they stand");
        }
        List<Column> fields = options.fields().stream().distinct().toList();
        for (Column field : fields) {
            planning.output()
                    .set(field.name(), Type.STRING.withNullable(field.type().isNullable()), field);
        }
        if (regex) {
            Patterns.compile(options.pattern(), planning)
                    .filter(pattern -> Patterns.replacement(options.with(), pattern, planning)
                            .isPresent())
                    .ifPresent(pattern -> planning.runs(
                            RegexReplacer.class,
                            fields,
                            options.pattern(),
                            Regex.of(pattern).table(),
                            options.with()));
        } else {
            planning.runs(Replacer.class, fields, options.pattern(), options.with());
        }
    }

    /** Whether the pattern is a regex, and the replacement names groups that it has. */
    private static boolean usesGroups(Options options) {
        try {
            Pattern pattern = UserPatterns.compile(options.pattern());
            return pattern.groupCount() > 0 && new Replacement(options.with(), Regex.of(pattern)).hasGroups();
        } catch (PatternSyntaxException | IllegalArgumentException e) {
            return false;
        }
    }
}
