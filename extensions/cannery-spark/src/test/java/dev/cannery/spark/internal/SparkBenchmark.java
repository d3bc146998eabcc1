package dev.cannery.spark.internal;

import static dev.cannery.engine.conformance.BenchmarkJob.median;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cannery.codegen.testing.BuiltPipeline;
import dev.cannery.codegen.testing.Processes;
import dev.cannery.engine.conformance.BenchmarkJob;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.concurrent.Callable;
import java.util.stream.Stream;

/** Times a Cannery jar on Spark and the same job in Spark SQL: whole processes, in turns, with the same settings. */
public final class SparkBenchmark {
    private static final String CSV_OPTIONS = "header 'true', escape '\"', timestampNTZFormat 'yyyy-MM-dd HH:mm:ss'";

    private SparkBenchmark() {}

    /** Takes the number of rows, the number of rounds, and the master. */
    public static void main(String[] arguments) throws Exception {
        int rows = Integer.parseInt(arguments[0]);
        int rounds = Integer.parseInt(arguments[1]);
        List<String> options = List.of("--master", arguments[2]);
        Path folder = Path.of("target/benchmark").toAbsolutePath();
        Path input = BenchmarkJob.users(folder, rows);
        Path ours = folder.resolve("cannery.csv");
        Path theirs = folder.resolve("sql");

        SparkHome spark = new SparkHome(List.of());
        Path project = Projects.copy("job", folder.resolve("job"));
        Projects.addPipeline(project, "users", BenchmarkJob.yaml());
        Processes.assertSucceeded(Projects.maven(project, "package", "-Dtransform.engine=spark"));
        Path jar = project.resolve("target/job.jar");
        List<String> words = List.of("--input", input.toString(), "--output", ours.toString());
        List<String> statements = statements(input, theirs);

        double[] cannery = new double[rounds];
        double[] sql = new double[rounds];
        for (int round = 0; round < rounds; round++) {
            cannery[round] = seconds(() -> spark.submit(options, jar, words));
            sql[round] = seconds(() -> spark.submit(options, spark.sqlJar(), statements));
            assertThat(Files.mismatch(ours, onlyPart(theirs)))
                    .as("the first byte at which the outputs differ")
                    .isEqualTo(-1);
            System.out.printf("round %d: Cannery %.2f s, Spark SQL %.2f s%n", round + 1, cannery[round], sql[round]);
        }
        System.out.printf(
                "%,d rows on %s, outputs equal; medians: Cannery %.2f s, Spark SQL %.2f s; %.2fx%n",
                rows, arguments[2], median(cannery), median(sql), median(sql) / median(cannery));
    }

    /** Some fields hold line ends, which Spark SQL reads rightly only with {@code multiLine}, and so in one task. */
    private static List<String> statements(Path input, Path output) throws IOException {
        StringJoiner columns = new StringJoiner(", ");
        StringJoiner items = new StringJoiner(", ");
        Map<String, String> renamed = Map.of("user_code", "code", "user_name", "name");
        BenchmarkJob.columns().forEach((name, type) -> {
            columns.add(name + " " + type.replace("timestamp", "timestamp_ntz"));
            if (!name.equals("password")) {
                items.add(name + " AS " + renamed.getOrDefault(name, name));
            }
        });
        return List.of(
                "CREATE TEMPORARY VIEW users (%s) USING csv OPTIONS (path '%s', multiLine 'true', %s)"
                        .formatted(columns, input, CSV_OPTIONS),
                """
                INSERT OVERWRITE DIRECTORY '%s' USING csv OPTIONS (%s)
                SELECT %s, CASE WHEN balance > 1000 THEN 'premium' ELSE 'standard' END AS tier
                FROM users WHERE status = 1 AND is_deleted = 0""".formatted(output, CSV_OPTIONS, items));
    }

    private static Path onlyPart(Path folder) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            List<Path> parts =
                    files.filter(file -> file.toString().endsWith(".csv")).toList();
            assertThat(parts).hasSize(1);
            return parts.get(0);
        }
    }

    private static double seconds(Callable<BuiltPipeline.Result> process) throws Exception {
        long start = System.nanoTime();
        Processes.assertSucceeded(process.call());
        return (System.nanoTime() - start) / 1e9;
    }
}
