package dev.cannery.benchmark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Jobs in a small heap, on their input and on ten times as much. Those that hold rows must spill. */
final class Scaling {
    private static final int FACTOR = 10;
    private static final String HEAP = "-Xmx256m";

    private Scaling() {}

    static void print(Jobs jobs) throws Exception {
        Inputs small = new Inputs(Settings.ROWS);
        Inputs large = new Inputs(Math.multiplyExact(FACTOR, Settings.ROWS));
        Markdown.section(
                "Ten times the rows",
                "One run each with `%s`, start-up included. The keys grow with the rows, so ten times the rows also make ten times the groups. The outputs are checked to have ten times the lines, within 5%%.",
                HEAP);
        Markdown.table(
                "Job",
                String.format(Locale.ROOT, "%,d rows", small.rows()),
                String.format(Locale.ROOT, "%,d rows", large.rows()),
                "Time",
                "Memory");
        for (Job job : Job.chosen()) {
            if (job.scales()) {
                Usage once = jobs.run(job, small, HEAP);
                long lines = takeLines(small.folder().resolve(job.output()));
                Usage tenfold = jobs.run(job, large, HEAP);
                assertThat(takeLines(large.folder().resolve(job.output())))
                        .as("the lines that %s wrote", job.name())
                        .isCloseTo(FACTOR * lines, withinPercentage(5));
                Markdown.line(
                        "| `%s` | %s | %s | %.1fx | %.2fx |",
                        job.name(),
                        Usage.timeAndMemory(List.of(once)),
                        Usage.timeAndMemory(List.of(tenfold)),
                        tenfold.seconds() / once.seconds(),
                        tenfold.megabytes() / once.megabytes());
            }
        }
    }

    /** Counts a file's lines, and deletes it. */
    private static long takeLines(Path file) throws IOException {
        try (Stream<String> lines = Files.lines(file)) {
            return lines.count();
        } finally {
            Files.delete(file);
        }
    }
}
