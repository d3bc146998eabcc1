package dev.cannery.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.cannery.engine.conformance.BenchmarkJob;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** The packaged jar against DuckDB's command line. */
final class Race {
    private static final ObjectMapper JSON =
            new ObjectMapper().enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS);

    private Race() {}

    static void print(Jobs jobs) throws Exception {
        Markdown.section(
                "Files, beside DuckDB",
                "DuckDB %s, both sides on every core, on %,d seeded rows, with the outputs checked equal. Whole processes in turns: the medians of %d pairs, of wall time and peak memory.",
                Usage.of(Settings.FOLDER, List.of("duckdb", "--version")).log().split(" ")[0],
                Settings.ROWS,
                Settings.ROUNDS);
        Markdown.table("Job", "Cannery", "DuckDB", "Speed");
        for (Job job : Job.values()) {
            Path ours = Inputs.FOLDER.resolve("cannery." + job.extension);
            Path theirs = Inputs.FOLDER.resolve("duckdb." + job.extension);
            List<Usage> cannery = new ArrayList<>();
            List<Usage> duckdb = new ArrayList<>();
            for (int round = 0; round < Settings.ROUNDS; round++) {
                cannery.add(jobs.run(job, job.input(), ours));
                duckdb.add(duckdb(job, theirs));
            }
            requireEqual(ours, theirs);
            Files.delete(ours);
            Files.delete(theirs);
            Markdown.line(
                    "| `%s`: %s | %s | %s | %.2fx |",
                    job.key(),
                    job.description,
                    Usage.timeAndMemory(cannery),
                    Usage.timeAndMemory(duckdb),
                    Usage.median(duckdb, Usage::seconds) / Usage.median(cannery, Usage::seconds));
        }
    }

    private static Usage duckdb(Job job, Path output) throws Exception {
        StringJoiner columns = new StringJoiner(", ");
        BenchmarkJob.columns().forEach((name, type) -> columns.add(name + ": '" + type + "'"));
        String script = """
                SET autoinstall_known_extensions = false;
                CREATE VIEW users AS FROM read_csv('%s', header = true, auto_detect = false, quote = '"', escape = '"', columns = {%s});
                COPY (%s) TO '%s';
                """.formatted(Inputs.users().getFileName(), columns, job.sql(), output.getFileName());
        Files.deleteIfExists(output);
        return Usage.of(Inputs.FOLDER, List.of("duckdb", "-c", script));
    }

    /** Line by line. JSON may spell a number in another way, since DuckDB drops a decimal's last zeros. */
    private static void requireEqual(Path ours, Path theirs) throws IOException {
        boolean json = ours.toString().endsWith(".jsonl");
        try (BufferedReader left = Files.newBufferedReader(ours);
                BufferedReader right = Files.newBufferedReader(theirs)) {
            long lines = 0;
            for (String line = left.readLine(); line != null; line = left.readLine(), lines++) {
                String other = right.readLine();
                if (!line.equals(other)
                        && !(json && other != null && JSON.readTree(line).equals(JSON.readTree(other)))) {
                    throw new AssertionError(
                            "at line " + (lines + 1) + ", Cannery wrote\n" + line + "\nand DuckDB\n" + other);
                }
            }
            assertThat(right.readLine())
                    .as("DuckDB's line after Cannery's last")
                    .isNull();
            assertThat(lines).as("the lines of %s", ours).isGreaterThan(Settings.ROWS / 10);
        }
    }
}
