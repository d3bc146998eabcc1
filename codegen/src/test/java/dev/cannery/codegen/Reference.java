package dev.cannery.codegen;

import static java.util.stream.Collectors.joining;

import dev.cannery.api.plan.Example;
import dev.cannery.api.plan.Factory;
import dev.cannery.api.plan.TransformFactory;
import dev.cannery.codegen.internal.read.options.Option;
import dev.cannery.codegen.internal.read.options.OptionType;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Writes the reference page for transforms from their options records. */
final class Reference {
    private Reference() {}

    static String of(List<Factory<?>> factories) {
        StringBuilder page = new StringBuilder("""
                # Transforms

                <!-- Generated from the options records. To rewrite it: mvn test -pl codegen -am -Dgolden.update -->

                A transform has a `name` and one or more of these keys, applied in written order. A column that it adds is
                appended; one that exists is replaced in its place. [Pipelines](pipelines.md) has the keys that all nodes share.
                Every example here runs as a test.

                | Group | Transforms |
                |---|---|
                """);
        Map<String, List<Factory<?>>> groups =
                factories.stream().collect(Collectors.groupingBy(Factory::category, TreeMap::new, Collectors.toList()));
        groups.forEach((category, members) -> page.append("| " + category + " | "
                + members.stream()
                        .map(factory -> "[`%1$s`](#%1$s)".formatted(factory.key()))
                        .collect(joining(", ")) + " |\n"));
        factories.forEach(factory -> page.append(section((TransformFactory<?>) factory)));
        return page.toString();
    }

    private static String section(TransformFactory<?> factory) {
        OptionType.Group group = OptionType.Group.of(factory.options());
        StringBuilder text = new StringBuilder("\n## " + factory.key() + "\n\n" + group.doc() + " Lineage: `"
                + factory.lineage().name().toLowerCase(Locale.ROOT) + "`.\n\n");
        if (group.isBare()) {
            Option only = group.options().get(0);
            text.append("Value: " + describe(only.type()) + ". " + only.doc() + "\n");
        } else if (!group.options().isEmpty()) {
            text.append("| Key | Value | Default | Meaning |\n|---|---|---|---|\n");
            for (Option option : group.options()) {
                String fallback = option.isRequired()
                        ? "required"
                        : option.fallback().map(value -> "`" + value + "`").orElse("");
                text.append("| `%s` | %s | %s | %s |\n"
                        .formatted(
                                option.key(),
                                describe(option.type()),
                                fallback,
                                option.doc().replace("|", "\\|")));
            }
            group.shorthand().ifPresent(option -> text.append("\nA value alone stands for `" + option.key() + "`.\n"));
        }
        Example example = factory.options().getAnnotation(Example.class);
        if (example != null) {
            text.append("\n```yaml\n# columns: " + example.fields() + "\n"
                    + example.yaml().strip() + "\n" + rows("in: ", example.in()) + rows("out:", example.out())
                    + "```\n");
        }
        return text.toString();
    }

    private static String rows(String label, String rows) {
        return rows.isBlank()
                ? "# " + label + " no rows\n"
                : rows.lines().map(row -> "# " + label + " " + row + "\n").collect(joining());
    }

    private static String describe(OptionType type) {
        if (type instanceof OptionType.Simple simple) {
            return simple.description();
        } else if (type instanceof OptionType.Choice choice) {
            return choice.constants().keySet().stream()
                    .map(name -> "`" + name + "`")
                    .collect(joining(", ", "one of ", ""));
        } else if (type instanceof OptionType.Maybe maybe) {
            return describe(maybe.value());
        } else if (type instanceof OptionType.ListOf list) {
            return "a list, each " + describe(list.item());
        } else if (type instanceof OptionType.MapOf map) {
            return "a mapping from " + describe(map.key()) + " to " + describe(map.value());
        }
        return ((OptionType.Group) type).keys().stream().collect(joining(", ", "`{", "}`"));
    }
}
