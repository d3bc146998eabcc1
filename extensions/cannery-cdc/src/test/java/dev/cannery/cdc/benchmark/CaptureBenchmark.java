package dev.cannery.cdc.benchmark;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cannery.codegen.internal.check.BuildEnvironment;
import dev.cannery.codegen.testing.BuiltPipeline;
import dev.cannery.jdbc.testing.DatabaseServer;
import dev.cannery.jdbc.testing.MariaDbServer;
import dev.cannery.jdbc.testing.PostgresServer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;

/**
 * Changes a second and lag of a replica into PostgreSQL, beside {@link DebeziumAlone}. Rows of a table {@code marks} show
 * how far each has come. Takes the number of changes, of rounds, and the sources to try.
 */
public final class CaptureBenchmark {
    private static final int BLOCK = 1000;

    /** An update or a delete meets a row of this many blocks ago, so that no sink can net it against the insert. */
    private static final int AGE = 50;

    private static final int LAG_MARKS = 150;
    private static final long LAG_PAUSE_MILLIS = 100;

    private final DatabaseServer source;
    private final Process consumer;
    private final Callable<Integer> lastMark;
    private int marks;
    private int blocks;

    private record Figures(double changesPerSecond, double medianLagMillis, double worstLagMillis) {}

    private CaptureBenchmark(DatabaseServer source, Process consumer, Callable<Integer> lastMark) {
        this.source = source;
        this.consumer = consumer;
        this.lastMark = lastMark;
    }

    public static void main(String[] arguments) throws Exception {
        int changes = Integer.parseInt(arguments[0]);
        for (String kind : arguments[2].split(",")) {
            for (int round = 1; round <= Integer.parseInt(arguments[1]); round++) {
                Figures theirs = debezium(kind, changes);
                Figures ours = cannery(kind, changes);
                System.out.printf(
                        Locale.ROOT,
                        "%s, round %d: Cannery into PostgreSQL %,.0f changes/s, lag %.0f ms (worst %.0f); Debezium alone %,.0f changes/s, lag %.0f ms (worst %.0f); %.2fx%n",
                        kind,
                        round,
                        ours.changesPerSecond,
                        ours.medianLagMillis,
                        ours.worstLagMillis,
                        theirs.changesPerSecond,
                        theirs.medianLagMillis,
                        theirs.worstLagMillis,
                        ours.changesPerSecond / theirs.changesPerSecond);
            }
        }
    }

    private static DatabaseServer source(String kind) throws Exception {
        boolean postgres = kind.equals("postgresql");
        DatabaseServer server = postgres ? PostgresServer.startWithLogicalLog() : MariaDbServer.startWithBinlog();
        server.execute(
                "CREATE TABLE items (id bigint PRIMARY KEY, shop int, name varchar(40), note text, price decimal(12,2), weight float8, day date, changed "
                        + (postgres ? "timestamp" : "datetime(6)") + ")",
                "CREATE TABLE marks (id int PRIMARY KEY)",
                "CREATE TABLE numbers (n int)",
                IntStream.range(0, BLOCK)
                        .mapToObj(n -> "(" + n + ")")
                        .collect(joining(", ", "INSERT INTO numbers VALUES ", "")),
                "INSERT INTO marks VALUES (0)");
        if (postgres) {
            server.execute("ALTER TABLE items REPLICA IDENTITY FULL");
        }
        return server;
    }

    private static Figures cannery(String kind, int changes) throws Exception {
        Path folder = Files.createTempDirectory(Path.of("target"), "benchmark").toAbsolutePath();
        try (DatabaseServer source = source(kind);
                DatabaseServer target = PostgresServer.start();
                Connection watching = target.connect()) {
            Files.writeString(folder.resolve("pipeline.yaml"), """
                    sources:
                      - {name: log, cdc: {url: '%s', username: cannery, password: '${env.PASSWORD}', tables: [items, marks]}}
                    sinks:
                      - {name: copy, jdbc: {url: '%s', username: cannery, password: '${env.PASSWORD}'}}
                    """.formatted(source.url(), target.url()));
            Map<String, String> environment = Map.of("PASSWORD", DatabaseServer.PASSWORD);
            ProcessBuilder run = BuiltPipeline.of(
                            folder,
                            BuiltPipeline.compile(folder, new BuildEnvironment(Map.of(), environment, false, false)))
                    .process(List.of(), List.of("--state", "state"));
            run.command().removeIf(word -> word.startsWith("-XX:"));
            run.environment().putAll(environment);
            target.execute("CREATE TABLE marks (id int PRIMARY KEY)");
            Figures figures = new CaptureBenchmark(
                            source,
                            run.inheritIO().start(),
                            () -> Integer.valueOf(
                                    DatabaseServer.query(watching, "SELECT coalesce(max(id), -1) FROM marks")
                                            .get(0)))
                    .measure(changes);
            String sums = "SELECT count(*), sum(id), sum(price) FROM items";
            assertThat(target.query(sums)).isEqualTo(source.query(sums));
            return figures;
        }
    }

    private static Figures debezium(String kind, int changes) throws Exception {
        Path printed = Files.createTempFile(Path.of("target"), "marks", "");
        try (DatabaseServer source = source(kind)) {
            Process engine = new ProcessBuilder(
                            Path.of(System.getProperty("java.home"), "bin", "java")
                                    .toString(),
                            "-cp",
                            System.getProperty("java.class.path"),
                            DebeziumAlone.class.getName(),
                            kind,
                            "" + source.port())
                    .redirectOutput(printed.toFile())
                    .redirectError(ProcessBuilder.Redirect.DISCARD)
                    .start();
            return new CaptureBenchmark(
                            source, engine, () -> Files.readAllLines(printed).size() - 1)
                    .measure(changes);
        }
    }

    private Figures measure(int changes) throws Exception {
        try (Connection connection = source.connect();
                Statement writer = connection.createStatement()) {
            awaitMark(0);
            mark(writer);
            awaitMark(marks);
            // The consumer stands still while the backlog is written, so that it alone is timed.
            signal("-STOP");
            long written = 0;
            while (written < changes) {
                written += writeBlock(writer);
            }
            mark(writer);
            signal("-CONT");
            long start = System.nanoTime();
            awaitMark(marks);
            double seconds = (System.nanoTime() - start) / 1e9;
            double[] lags = lags(writer);
            return new Figures(written / seconds, lags[lags.length / 2], lags[lags.length - 1]);
        } finally {
            consumer.destroyForcibly().waitFor();
        }
    }

    /** Three transactions: inserts, updates and deletes, as 5 to 3 to 2. */
    private long writeBlock(Statement writer) throws SQLException {
        long first = (long) blocks++ * BLOCK;
        long old = first - (long) AGE * BLOCK;
        return writer.executeLargeUpdate(
                        "INSERT INTO items SELECT " + first
                                + " + n, n % 40, concat('item ', n), repeat('note ', 12), n / 4.0, n / 8.0, DATE '2024-03-05', now() FROM numbers")
                + writer.executeLargeUpdate(
                        "UPDATE items SET price = price + 1 WHERE id >= " + old + " AND id < " + (old + 600))
                + writer.executeLargeUpdate(
                        "DELETE FROM items WHERE id >= " + (old + 600) + " AND id < " + (old + BLOCK));
    }

    /** From a mark's commit until it is seen, in order, while a thousand rows a second are updated. */
    private double[] lags(Statement writer) throws Exception {
        int first = marks + 1;
        long[] committed = new long[LAG_MARKS];
        double[] lags = new double[LAG_MARKS];
        long start = System.nanoTime();
        for (int sent = 0, seen = 0; seen < LAG_MARKS; Thread.sleep(2)) {
            if (sent < LAG_MARKS
                    && System.nanoTime() - start >= TimeUnit.MILLISECONDS.toNanos(sent * LAG_PAUSE_MILLIS)) {
                writer.execute("UPDATE items SET price = price + 1 WHERE id < 100");
                mark(writer);
                committed[sent++] = System.nanoTime();
            }
            for (int last = lastMark.call(); first + seen <= last; seen++) {
                lags[seen] = (System.nanoTime() - committed[seen]) / 1e6;
            }
            assertThat(consumer.isAlive()).isTrue();
        }
        Arrays.sort(lags);
        return lags;
    }

    private void mark(Statement writer) throws SQLException {
        writer.execute("INSERT INTO marks VALUES (" + ++marks + ")");
    }

    private void awaitMark(int mark) throws Exception {
        while (lastMark.call() < mark) {
            assertThat(consumer.isAlive()).isTrue();
            Thread.sleep(10);
        }
    }

    private void signal(String name) throws Exception {
        assertThat(new ProcessBuilder("kill", name, Long.toString(consumer.pid()))
                        .start()
                        .waitFor())
                .isZero();
    }
}
