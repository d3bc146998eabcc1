package dev.cannery.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cannery.api.Pipeline;
import dev.cannery.api.RunOptions;
import dev.cannery.codegen.testing.BuiltPipeline;
import dev.cannery.jdbc.testing.DatabaseServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Random;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** An incremental source's rows reach two databases and a file once each, however its runs end. */
@Timeout(600)
class ExactlyOnceTest {
    private static final int DAYS = Integer.getInteger("days", 60);
    private static final String YAML = """
            params: {source: source.db}
            sources:
              - {name: in, jdbc: {url: 'jdbc:sqlite:DIR/${source}', table: t, incremental: id}, schema: {fields: {id: int}}}
            sinks:
              - {name: log, file: {path: DIR/out/log.csv, mode: append}}
              - {name: first, jdbc: {url: 'jdbc:sqlite:DIR/first.db?foreign_keys=on', table: t}}
              - {name: second, jdbc: {url: 'jdbc:sqlite:DIR/second.db?foreign_keys=on', table: t}}
              - {name: child, jdbc: {url: 'jdbc:sqlite:DIR/second.db?foreign_keys=on', table: child}}
              - {name: keyed, jdbc: {url: 'jdbc:sqlite:DIR/second.db?foreign_keys=on', table: keyed, key: [id]}}
              - {name: mirror, jdbc: {url: 'jdbc:sqlite:DIR/third.db', table: t, key: [id]}}
            """;

    private final Random random = new Random(Long.getLong("seed", 15));
    private BuiltPipeline built;
    private Pipeline pipeline;
    private int rows;

    @TempDir
    Path folder;

    /** A row without its entry in {@code allowed} makes that database refuse the commit itself, and nothing earlier. */
    @BeforeEach
    void build() throws Exception {
        built = BuiltPipeline.of(folder, YAML.replace("DIR", folder.toString()));
        pipeline = built.load();
        sql("source", "CREATE TABLE t (id int PRIMARY KEY)");
        sql("second", "CREATE TABLE child (id int REFERENCES keyed)");
        for (String database : List.of("first", "second")) {
            sql(database, "CREATE TABLE allowed (id int PRIMARY KEY)");
            sql(database, "CREATE TABLE t (id int REFERENCES allowed DEFERRABLE INITIALLY DEFERRED)");
        }
    }

    @Test
    void aCommitThatFailsHalfWayIsUndoneOrFinishedByTheNextRun() throws Exception {
        for (int day = 1; day <= DAYS; day++) {
            int added = random.nextInt(4);
            String refusing = added == 0 ? "" : List.of("", "first", "second").get(random.nextInt(3));
            addRows(added, refusing);
            for (int tries = refusing.isEmpty() ? 0 : 1 + random.nextInt(2); tries > 0; tries--) {
                assertThatThrownBy(this::run).hasMessageContaining("FOREIGN KEY");
            }
            addRows(random.nextInt(2), "");
            run();
            assertEachRowArrivedOnce(day);
        }
    }

    @Test
    @Tag("slow")
    void soIsOneThatIsKilled() throws Exception {
        Path pending = folder.resolve("state/pending-commit.properties");
        int cutShort = 0;
        for (int day = 1; day <= DAYS; day++) {
            addRows(1 + random.nextInt(3), "");
            Process run = start();
            if (day % 10 == 0) {
                Process twin = start();
                assertThat(List.of(run.waitFor(), twin.waitFor())).contains(0).isSubsetOf(0, 1);
            }
            // A commit is too brief for chance to hit, so the kill waits for it to begin.
            boolean recovering = Files.exists(pending);
            while (run.isAlive() && Files.exists(pending) == recovering) {
                LockSupport.parkNanos(50_000);
            }
            LockSupport.parkNanos(random.nextInt(1 << random.nextInt(14, 25)));
            run.destroyForcibly().waitFor();
            cutShort += Files.exists(pending) ? 1 : 0;
            if (random.nextBoolean() || day == DAYS) {
                run();
                assertEachRowArrivedOnce(day);
            }
        }
        assertThat(cutShort).as("kills inside a commit").isGreaterThan(DAYS / 10);
    }

    @Test
    void aStateOfAnotherDatabaseIsRefusedUntilTheUserVouchesForIt() throws Exception {
        addRows(2, "");
        run();
        Files.copy(folder.resolve("source.db"), folder.resolve("moved.db"));
        RunOptions moved = new RunOptions().param("source", "moved.db").state(folder.resolve("state"));
        assertThatThrownBy(() -> pipeline.run(moved))
                .hasMessageContainingAll("another database", "database.properties");
        Files.delete(folder.resolve("state/in/database.properties"));
        pipeline.run(moved);
        assertEachRowArrivedOnce(1);
    }

    private void run() {
        pipeline.run(new RunOptions().state(folder.resolve("state")));
    }

    private Process start() throws IOException {
        return built.process(List.of("-Dorg.sqlite.tmpdir=" + folder), List.of("--state", "state"))
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
    }

    private void addRows(int count, String refusing) throws SQLException {
        rows += count;
        String all = " WITH RECURSIVE n(id) AS (SELECT 1 UNION ALL SELECT id + 1 FROM n LIMIT " + rows
                + ") SELECT id FROM n";
        sql("source", "INSERT OR IGNORE INTO t" + all);
        for (String database : List.of("first", "second")) {
            if (!database.equals(refusing)) {
                sql(database, "INSERT OR IGNORE INTO allowed" + all);
            }
        }
    }

    private void assertEachRowArrivedOnce(int day) throws Exception {
        List<String> all =
                IntStream.rangeClosed(1, rows).mapToObj(Integer::toString).toList();
        for (String table : List.of("first.t", "second.t", "second.child", "second.keyed", "third.t")) {
            try (Connection connection = connect(table.split("\\.")[0])) {
                assertThat(DatabaseServer.query(connection, "SELECT id FROM " + table.split("\\.")[1] + " ORDER BY id"))
                        .as("%s on day %d", table, day)
                        .isEqualTo(all);
            }
        }
        assertThat(Files.readAllLines(folder.resolve("out/log.csv")).stream().skip(1))
                .as("the file on day %d", day)
                .containsExactlyElementsOf(all);
        assertThat(folder.resolve("out").toFile().list()).containsExactly("log.csv");
    }

    private void sql(String database, String text) throws SQLException {
        try (Connection connection = connect(database);
                Statement statement = connection.createStatement()) {
            statement.execute(text);
        }
    }

    private Connection connect(String database) throws SQLException {
        return DriverManager.getConnection("jdbc:sqlite:" + folder.resolve(database + ".db"));
    }
}
