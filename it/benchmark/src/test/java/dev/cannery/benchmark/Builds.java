package dev.cannery.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/** How long real Maven takes to generate a large project's Java, and to find that it need not. */
final class Builds {
    private static final int PIPELINES = 50;
    private static final Pattern GOALS =
            Pattern.compile("(?ms)^(\\d+) \\[INFO] --- transform.*^(\\d+) \\[INFO] BUILD SUCCESS");

    private Builds() {}

    static void print() throws Exception {
        Map<String, String> pipelines = new HashMap<>();
        for (int number = 1; number <= PIPELINES; number++) {
            pipelines.put("shop-" + number, Folders.resource("shop.yaml").replace("NN", Integer.toString(number)));
        }
        List<Usage> first = new ArrayList<>();
        List<Usage> unchanged = new ArrayList<>();
        List<Usage> empty = new ArrayList<>();
        for (int round = 0; round < Settings.ROUNDS; round++) {
            Project shops = Project.create("shops", pipelines);
            first.add(generate(shops, "Compiled " + PIPELINES + " pipelines"));
            unchanged.add(generate(shops, "The generated Java is up to date"));
            empty.add(generate(Project.create("empty", Map.of()), "BUILD SUCCESS"));
        }
        Markdown.section(
                "Building",
                "`mvn generate-sources` on %d pipelines, each of 15 columns, 3 sinks and 6 transforms in CEL, JavaScript and SQL; the medians of %d new processes. The goals are `schema` and `generate`, timed by Maven's log from the first one's start to the build's end, so with the loading of the plugin.",
                PIPELINES,
                Settings.ROUNDS);
        Markdown.table("Build", "The goals", "The whole process", "Its CPU time");
        printRow("From nothing", first);
        printRow("Nothing changed", unchanged);
        printRow("A project without pipelines", empty);
    }

    private static Usage generate(Project project, String expected) throws Exception {
        Usage usage = project.maven("generate-sources");
        assertThat(usage.log()).contains(expected);
        return usage;
    }

    private static void printRow(String build, List<Usage> runs) {
        boolean hasGoals = GOALS.matcher(runs.get(0).log()).find();
        Markdown.line(
                "| %s | %s | %.2f s | %.2f s |",
                build,
                hasGoals ? String.format(Locale.ROOT, "%.2f s", Usage.median(runs, Builds::goalSeconds)) : "none",
                Usage.median(runs, Usage::seconds),
                Usage.median(runs, Usage::cpuSeconds));
    }

    private static double goalSeconds(Usage usage) {
        var times = GOALS.matcher(usage.log()).results().findFirst().orElseThrow();
        return (Long.parseLong(times.group(2)) - Long.parseLong(times.group(1))) / 1e3;
    }
}
