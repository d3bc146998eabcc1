package dev.cannery.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cannery.codegen.testing.BuiltPipeline;
import dev.cannery.jdbc.testing.DatabaseServer;
import dev.cannery.jdbc.testing.MariaDbServer;
import dev.cannery.jdbc.testing.PostgresServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * Loads a CSV file of 29 columns into an empty table with a primary key, by a compiled pipeline in a 128 MB heap and by
 * the database's own loader, each as a whole process. Takes the number of rows, of rounds, and the databases to try.
 */
public final class LoadBenchmark {
    private final Path folder;
    private final int rows;
    private final int rounds;

    private LoadBenchmark(Path folder, int rows, int rounds) {
        this.folder = folder;
        this.rows = rows;
        this.rounds = rounds;
    }

    public static void main(String[] arguments) throws Exception {
        LoadBenchmark benchmark = new LoadBenchmark(
                Files.createDirectories(Path.of("target", "benchmark").toAbsolutePath()),
                Integer.parseInt(arguments[0]),
                Integer.parseInt(arguments[1]));
        // LOAD DATA has no other spelling of null, and in a text column Cannery must be told of it.
        Path csv = benchmark.folder.resolve("users.csv");
        Users.writeCsv(csv, benchmark.rows, "\\N");
        try {
            for (String database : arguments[2].split(",")) {
                benchmark.race(database);
            }
        } finally {
            Files.delete(csv);
        }
    }

    private void race(String database) throws Exception {
        boolean postgres = database.equals("postgresql");
        try (DatabaseServer server = postgres ? PostgresServer.start() : MariaDbServer.start()) {
            List<String> peer = new ArrayList<>(
                    postgres
                            ? List.of(
                                    "psql",
                                    "-X",
                                    "-U",
                                    DatabaseServer.USER,
                                    "-c",
                                    "\\copy users FROM users.csv (FORMAT csv, NULL '\\N')")
                            : List.of(
                                    "mariadb",
                                    "--no-defaults",
                                    "-u",
                                    DatabaseServer.USER,
                                    "--local-infile",
                                    "-e",
                                    "LOAD DATA LOCAL INFILE 'users.csv' INTO TABLE users FIELDS TERMINATED BY ','"));
            peer.addAll(List.of("--host=" + DatabaseServer.HOST, "--port=" + server.port(), DatabaseServer.DATABASE));
            ProcessBuilder cannery =
                    pipeline(server).process(List.of("-XX:TieredStopAtLevel=4", "-Xmx128m"), List.of());
            cannery.command().remove("-XX:+UseSerialGC");
            ProcessBuilder trial = new ProcessBuilder(new ArrayList<>(cannery.command()));
            trial.command().addAll(List.of("--limit", "1"));
            run(trial); // Creates the table.

            double ours = Double.MAX_VALUE;
            double theirs = Double.MAX_VALUE;
            for (int round = 0; round < rounds; round++) {
                theirs = Math.min(theirs, time(new ProcessBuilder(peer), server));
                List<String> expected = checksum(server);
                ours = Math.min(ours, time(cannery, server));
                assertThat(checksum(server))
                        .isEqualTo(expected)
                        .singleElement()
                        .asString()
                        .startsWith(rows + "|");
            }
            System.out.printf(
                    Locale.ROOT,
                    "%s, %,d rows, best of %d: Cannery %.2f s, %s %.2f s, speed %.2fx%n",
                    database,
                    rows,
                    rounds,
                    ours,
                    postgres ? "psql \\copy" : "LOAD DATA",
                    theirs,
                    theirs / ours);
        }
    }

    private BuiltPipeline pipeline(DatabaseServer server) throws IOException {
        return BuiltPipeline.of(folder, """
                sources:
                  - {name: users, file: {path: users.csv, header: false, null_values: ['\\N']}, schema: {%s}}
                sinks:
                  - {name: db, jdbc: {url: '%s', username: %s, password: '${env.PGPASSWORD}'}}
                """.formatted(Users.schema(), server.url(), DatabaseServer.USER));
    }

    private static List<String> checksum(DatabaseServer server) throws SQLException {
        return server.query(
                "SELECT count(*), sum(balance), sum(length(remark)), count(ext5), max(created_time) FROM users");
    }

    private double time(ProcessBuilder loader, DatabaseServer server) throws Exception {
        server.execute("TRUNCATE TABLE users");
        long start = System.nanoTime();
        run(loader);
        return (System.nanoTime() - start) / 1e9;
    }

    private void run(ProcessBuilder builder) throws Exception {
        builder.environment()
                .putAll(Map.of("PGPASSWORD", DatabaseServer.PASSWORD, "MYSQL_PWD", DatabaseServer.PASSWORD));
        Process process =
                builder.directory(folder.toFile()).redirectErrorStream(true).start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
    }
}
