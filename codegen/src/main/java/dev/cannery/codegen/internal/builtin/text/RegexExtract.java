package dev.cannery.codegen.internal.builtin.text;

import com.google.auto.service.AutoService;
import dev.cannery.api.data.Column;
import dev.cannery.api.data.Kind;
import dev.cannery.api.plan.Accepts;
import dev.cannery.api.plan.Code;
import dev.cannery.api.plan.Default;
import dev.cannery.api.plan.Doc;
import dev.cannery.api.plan.Example;
import dev.cannery.api.plan.Factory;
import dev.cannery.api.plan.Range;
import dev.cannery.api.plan.TransformPlanning;
import dev.cannery.internal.function.regex.Regex;
import dev.cannery.internal.transform.Extractor;
import java.util.List;
import java.util.Optional;

/** The {@code regex_extract} transform. */
@AutoService(Factory.class)
public final class RegexExtract extends TextTransform<RegexExtract.Options> {
    @Doc("Puts the groups of the first match into columns. A group that took no part in the match is null.")
    @Example(
            fields = "mail: string",
            yaml =
                    "regex_extract: {from: mail, pattern: '(\\w+)@(.+)', into: [user, host], defaults: [nobody, nowhere]}",
            in = "{\"mail\":\"ann@example.com\"}\n{\"mail\":\"oops\"}",
            out =
                    "{\"mail\":\"ann@example.com\",\"user\":\"ann\",\"host\":\"example.com\"}\n{\"mail\":\"oops\",\"user\":\"nobody\",\"host\":\"nowhere\"}")
    public record Options(
            @Accepts(Kind.STRING) @Doc("The text.") Column from,

            @Code("regex") @Doc("A regular expression (RE2) with one group for each column.")
            String pattern,

            @Range(min = 1) @Doc("The columns for the groups.")
            List<String> into,

            @Default("[]") @Doc("The columns' values when the text is null or does not match. By default nulls.")
            List<Optional<String>> defaults) {}

    public RegexExtract() {
        super("regex_extract", Options.class, "Extract with a regex");
    }

    @Override
    public void plan(Options options, TransformPlanning planning) {
        int columns = options.into().size();
        Optional<Regex> regex = Patterns.compile(options.pattern(), planning).map(Regex::of);
        regex.filter(pattern -> pattern.groupCount() != columns)
                .ifPresent(pattern -> planning.error(
                        options.into(),
                        "the pattern has " + pattern.groupCount() + " groups, for " + columns + " columns",
                        "name one column for each group; (?:...) is a group that needs none"));
        if (!options.defaults().isEmpty() && options.defaults().size() != columns) {
            planning.error(
                    options.defaults(),
                    "there are " + options.defaults().size() + " defaults, for " + columns + " columns",
                    "give one for each; null is allowed");
        }
        planning.runs(
                Extractor.class,
                options.from(),
                options.pattern(),
                regex.map(Regex::table).orElse(""),
                add(options.into(), options.from(), planning),
                options.defaults());
    }
}
