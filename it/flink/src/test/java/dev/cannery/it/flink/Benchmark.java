package dev.cannery.it.flink;

import static dev.cannery.engine.conformance.BenchmarkJob.median;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import dev.cannery.codegen.testing.BuiltPipeline;
import dev.cannery.engine.conformance.BenchmarkJob;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Stream;
import java.util.zip.CRC32;

/** Times one job as a Cannery jar and in Flink SQL: whole processes of {@code flink run}, with the same settings. */
public final class Benchmark {
    private static final Path FOLDER = Path.of("target", "benchmark").toAbsolutePath();
    private static final Map<String, String> RENAMED = Map.of("user_code", "code", "user_name", "name");

    private Benchmark() {}

    /** What some rows come to, in whatever order. */
    private record Digest(long rows, long sum) {}

    /** Takes the numbers of rows and of rounds. */
    public static void main(String[] arguments) throws Exception {
        int rows = Integer.parseInt(arguments[0]);
        Path input = BenchmarkJob.users(FOLDER, rows);
        Path ours = FOLDER.resolve("cannery.csv");
        Path theirs = FOLDER.resolve("sql");
        Installation flink = new Installation(FOLDER.resolve("job"));
        List<String> jar =
                List.of(flink.build(Map.of("users", BenchmarkJob.yaml())).toString());
        List<String> client = List.of(
                "-c",
                SqlClient.class.getName(),
                FOLDER.resolveSibling("sql-client.jar").toString());

        double[] cannery = new double[Integer.parseInt(arguments[1])];
        double[] sql = new double[cannery.length];
        for (int round = 0; round < cannery.length; round++) {
            Files.deleteIfExists(ours);
            for (Path part : parts(theirs)) {
                Files.delete(part);
            }
            cannery[round] = seconds(flink, jar, List.of("--input", input.toString(), "--output", ours.toString()));
            sql[round] = seconds(flink, client, statements(input, theirs));
            System.out.printf("round %d: Cannery %.1f s, Flink SQL %.1f s%n", round + 1, cannery[round], sql[round]);
        }
        Digest digest = digest(List.of(ours), 1);
        assertThat(digest.rows()).isGreaterThan(rows / 2);
        assertThat(digest(parts(theirs), 0)).as("Flink SQL's rows").isEqualTo(digest);
        System.out.printf(
                "%,d rows in, the same %,d out. Medians: Cannery %.1f s, Flink SQL %.1f s, ratio %.2f%n",
                rows, digest.rows(), median(cannery), median(sql), median(sql) / median(cannery));
    }

    /** Flink's CSV format cannot skip a header, so it is let through as a row of nulls, which the filter drops. */
    private static List<String> statements(Path input, Path output) throws IOException {
        StringJoiner read = new StringJoiner(", ");
        StringJoiner written = new StringJoiner(", ");
        StringJoiner selected = new StringJoiner(", ");
        BenchmarkJob.columns().forEach((name, type) -> {
            read.add("`" + name + "` " + type);
            if (!name.equals("password")) {
                written.add("`" + RENAMED.getOrDefault(name, name) + "` " + type);
                selected.add("`" + name + "`");
            }
        });
        String table = "CREATE TABLE %s (%s) WITH ('connector' = 'filesystem', 'format' = 'csv', 'path' = '%s', %s)";
        return List.of(
                table.formatted("users", read, input, "'csv.ignore-parse-errors' = 'true'"),
                table.formatted(
                        "tiers",
                        written.add("tier string"),
                        output,
                        "'csv.write-bigdecimal-in-scientific-notation' = 'false'"),
                "INSERT INTO tiers SELECT " + selected + ", CASE WHEN balance > 1000 THEN 'premium' ELSE 'standard' END"
                        + " FROM users WHERE status = 1 AND is_deleted = 0");
    }

    private static double seconds(Installation flink, List<String> jar, List<String> words) throws Exception {
        long start = System.nanoTime();
        BuiltPipeline.Result result = flink.flinkRun(List.of("-Xmx2g"), jar, words);
        assertThat(result.exit()).as(result.stderr()).isZero();
        return (System.nanoTime() - start) / 1e9;
    }

    private static List<Path> parts(Path folder) throws IOException {
        try (Stream<Path> files = Files.list(Files.createDirectories(folder))) {
            return files.toList();
        }
    }

    /** The two spell the same decimals and timestamps differently. */
    private static Digest digest(List<Path> files, int headerLines) throws IOException {
        Map<String, String> columns = BenchmarkJob.columns();
        columns.remove("password");
        columns.put("tier", "string");
        List<String> types = List.copyOf(columns.values());
        long rows = 0;
        long sum = 0;
        for (Path file : files) {
            try (CsvReader<CsvRecord> reader = CsvReader.builder().ofCsvRecord(file)) {
                reader.skipLines(headerLines);
                for (CsvRecord record : reader) {
                    CRC32 checksum = new CRC32();
                    for (int i = 0; i < record.getFieldCount(); i++) {
                        checksum.update(value(record.getField(i), types.get(i)).getBytes(UTF_8));
                        checksum.update(0);
                    }
                    rows++;
                    sum += checksum.getValue();
                }
            }
        }
        return new Digest(rows, sum);
    }

    private static String value(String text, String type) {
        if (type.startsWith("decimal") && !text.isEmpty()) {
            return new BigDecimal(text).stripTrailingZeros().toPlainString();
        }
        return type.equals("timestamp") ? text.replace('T', ' ') : text;
    }
}
