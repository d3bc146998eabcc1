package dev.cannery.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/** The jobs that stream, on their input and on ten times as much. */
final class Scaling {
    private static final int FACTOR = 10;

    private Scaling() {}

    static void print(Jobs jobs) throws Exception {
        Markdown.section(
                "Ten times the rows",
                "One run each, start-up included, on one file and on a folder that has it ten times. The outputs' sizes are checked.");
        Markdown.table(
                "Job",
                String.format(Locale.ROOT, "%,d rows", Settings.ROWS),
                String.format(Locale.ROOT, "%,d rows", (long) FACTOR * Settings.ROWS),
                "Time",
                "Memory");
        for (Job job : List.of(Job.CSV, Job.JSON)) {
            Path output = Inputs.FOLDER.resolve("scaling." + job.extension);
            Usage small = jobs.run(job, job.input(), output);
            long header = job == Job.CSV ? firstLineLength(output) : 0;
            long body = Files.size(output) - header;
            Usage large = jobs.run(job, repeated(job.input()), output);
            assertThat(output).hasSize(header + FACTOR * body);
            Files.delete(output);
            Markdown.line(
                    "| `%s` | %s | %s | %.1fx | %.2fx |",
                    job.key(),
                    Usage.timeAndMemory(List.of(small)),
                    Usage.timeAndMemory(List.of(large)),
                    large.seconds() / small.seconds(),
                    large.megabytes() / small.megabytes());
        }
    }

    private static Path repeated(Path file) throws IOException {
        Path folder = Inputs.FOLDER.resolve("repeated");
        Folders.delete(folder);
        Files.createDirectories(folder);
        for (int i = 0; i < FACTOR; i++) {
            Files.createLink(folder.resolve(i + "-" + file.getFileName()), file);
        }
        return folder;
    }

    private static long firstLineLength(Path file) throws IOException {
        try (BufferedReader in = Files.newBufferedReader(file)) {
            return in.readLine().getBytes(UTF_8).length + 1L;
        }
    }
}
