package dev.cannery.codegen.internal.builtin.text;

import com.google.auto.service.AutoService;
import dev.cannery.api.data.Column;
import dev.cannery.api.data.Kind;
import dev.cannery.api.data.Type;
import dev.cannery.api.plan.Accepts;
import dev.cannery.api.plan.Code;
import dev.cannery.api.plan.Default;
import dev.cannery.api.plan.Doc;
import dev.cannery.api.plan.Example;
import dev.cannery.api.plan.Factory;
import dev.cannery.api.plan.Range;
import dev.cannery.api.plan.TransformPlanning;
import dev.cannery.internal.transform.Replacer;
import java.util.List;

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

            @Code("regex") @Doc("What to put in its place. With `regex`, `$1` and `${name}` are groups.")
            String with,

            @Default("false") @Doc("Whether the pattern is a regular expression (RE2) rather than plain text.")
            boolean regex) {}

    public Replace() {
        super("replace", Options.class, "Replace text");
    }

    @Override
    public void plan(Options options, TransformPlanning planning) {
        if (options.regex()) {
            Patterns.compile(options.pattern(), planning)
                    .ifPresent(pattern -> Patterns.replacement(options.with(), pattern, planning));
        }
        List<Column> fields = options.fields().stream().distinct().toList();
        for (Column field : fields) {
            planning.output()
                    .set(field.name(), Type.STRING.withNullable(field.type().isNullable()), field);
        }
        planning.runs(Replacer.class, fields, options.pattern(), options.with(), options.regex());
    }
}
