package dev.cannery.cdc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cannery.codegen.internal.plan.BuildEnvironment;
import dev.cannery.codegen.testing.BuiltPipeline;
import dev.cannery.codegen.testing.Running;
import dev.cannery.jdbc.testing.DatabaseServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.function.Predicate;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** What capture must do on every kind of server. */
@Tag("slow")
@Timeout(400)
abstract class CaptureContract {
    private static final int KILLS = 10;
    private static final int USERS = 30_000;
    private static final int BUSY_KEYS = 40;

    @TempDir
    Path folder;

    abstract DatabaseServer server();

    /** A server of another kind. */
    abstract DatabaseServer target();

    /** Creates a table whose old rows are logged whole. */
    abstract void create(String table, String columns) throws SQLException;

    /** A table of the numbers from 1 up, in a column {@code seq}. */
    abstract String numbers(int count);

    abstract String retype(String table, String column, String type);

    @Test
    void aNestedTableEqualsItsSourcesAfterTenKillsUnderRandomWrites() throws Exception {
        create("users", "id int primary key, score int");
        create("orders", "id int primary key, user_id int, total int");
        create("ticks", "id int primary key");
        server().execute("INSERT INTO users SELECT seq, seq % 5 FROM " + numbers(USERS));
        String nested = "nested_" + getClass().getSimpleName().toLowerCase(Locale.ROOT);
        target().execute("CREATE TABLE " + nested + " (id int primary key, score int, orders text)");
        BuiltPipeline built = build("[users, orders, ticks]", """
                transforms:
                  - {name: scored, tables: users, filter: record.score > 0}
                  - {name: large, tables: orders, filter: record.total > 1}
                  - {name: embed, nest: {into: users, from: orders, by: user_id}}
                  - name: spell
                    tables: users
                    filter: size(record.orders) != 2
                    set: {orders: "record.orders.map(o, string(o.id) + '=' + string(o.total)).join(' ')"}
                  - {name: log, tables: ticks, type_filter: insert}
                sinks:
                  - {name: db, tables: users, jdbc: {url: '%s', username: cannery, password: '${env.PASSWORD}', table: %s}}
                  - {name: log-file, tables: ticks, file: ticks.csv}
                """.formatted(target().url(), nested));
        Random random = new Random(6);
        try (RandomWrites writes = new RandomWrites(server(), BUSY_KEYS)) {
            // The first kill falls inside the snapshot, and rows that it has delivered are gone before the second.
            try (Running run = start(built)) {
                run.await(() -> !target().query("SELECT id FROM " + nested + " WHERE id = 101")
                        .isEmpty());
            }
            server().execute("DELETE FROM users WHERE id BETWEEN 100 AND 120");
            for (int kill = 1; kill < KILLS; kill++) {
                String tick = Integer.toString(writes.ticks() + 1);
                try (Running run = start(built)) {
                    run.await(() -> lines("ticks.csv").contains(tick));
                    Thread.sleep(random.nextInt(600));
                }
            }
            try (Running run = start(built)) {
                int ticks = writes.finish();
                run.await(() -> lines("ticks.csv").contains(Integer.toString(ticks)));
                run.stop();
                assertThat(new HashSet<>(lines("ticks.csv")))
                        .as("every transaction's tick, and the header")
                        .hasSize(ticks + 1);
            }
        }
        List<String> expected = expected();
        List<String> actual = target().query("SELECT * FROM " + nested + " ORDER BY id");
        assertThat(expected).anyMatch(row -> row.contains("="));
        assertThat(actual.stream().filter(Predicate.not(new HashSet<>(expected)::contains)))
                .as("stale rows")
                .isEmpty();
        assertThat(expected.stream().filter(Predicate.not(new HashSet<>(actual)::contains)))
                .as("missing rows")
                .isEmpty();
    }

    private List<String> expected() throws SQLException {
        Map<String, List<String>> orders = new HashMap<>();
        for (String order :
                server().query("SELECT user_id, CONCAT(id, '=', total) FROM orders WHERE total > 1 ORDER BY id")) {
            orders.computeIfAbsent(order.split("\\|")[0], user -> new ArrayList<>())
                    .add(order.split("\\|")[1]);
        }
        List<String> rows = new ArrayList<>();
        for (String user : server().query("SELECT id, score FROM users WHERE score > 0 ORDER BY id")) {
            List<String> own = orders.getOrDefault(user.split("\\|")[0], List.of());
            if (own.size() != 2) {
                rows.add(user + "|" + String.join(" ", own));
            }
        }
        return rows;
    }

    @Test
    void logsEachChangeOnceAcrossAStopAndStopsOnAChangedTable() throws Exception {
        create("stock", "id int primary key, n int default 9, note varchar(10)");
        server().execute("INSERT INTO stock VALUES (1, 4, 'a')");
        BuiltPipeline built = build("stock", """
                transforms:
                  - {name: log, metadata: {from: origin}, row_kind_extractor: op}
                sinks:
                  - {name: out, file: log.csv}
                """);
        try (Running run = start(built)) {
            run.await(() -> lines("log.csv").size() == 2);
            server().execute("UPDATE stock SET n = NULL");
            run.await(() -> lines("log.csv").size() == 4);
            run.stop();
        }
        server().execute("UPDATE stock SET id = 2", "ALTER TABLE stock ADD COLUMN extra int", "DELETE FROM stock");
        try (Running run = start(built)) {
            run.await(() -> lines("log.csv").contains("2,,a,stock:2,delete"));
            assertThat(run.output()).contains("warning", "column 'extra' was added to 'stock'");
            assertThat(lines("log.csv"))
                    .containsExactly(
                            "id,n,note,from,op",
                            "1,4,a,stock:1,insert",
                            "1,4,a,stock:1,update_before",
                            "1,,a,stock:1,update_after",
                            "1,,a,stock:1,update_before",
                            "2,,a,stock:2,update_after",
                            "2,,a,stock:2,delete");
            server().execute(retype("stock", "n", "bigint"), "INSERT INTO stock (id) VALUES (3)");
            assertThat(run.failure()).contains("column 'n' of 'stock' has changed");
        }
        server().execute("ALTER TABLE stock DROP COLUMN n");
        try (Running run = start(built)) {
            assertThat(run.failure()).contains("'stock' has no column 'n'");
        }
    }

    /** Compares a table's row in the snapshot, and a copy of it in the log, with what a jdbc source reads; then truncates. */
    final void checkTypes(String columns, String values) throws Exception {
        create("kinds", "id int primary key, " + columns);
        String insert = "INSERT INTO kinds VALUES (1, " + values + ")";
        server().execute(insert);
        BuiltPipeline built = build("kinds", """
                  - {name: once, jdbc: {url: '%s', username: cannery, password: '${env.PASSWORD}', table: kinds}}
                transforms:
                  - {name: new, input: db-log, type_filter: insert}
                sinks:
                  - {name: out, file: captured.jsonl}
                  - {name: reference, input: once, file: read.jsonl}
                """.formatted(server().url()));
        try (Running run = start(built, List.of())) {
            run.await(() -> lines("captured.jsonl").size() == 1);
            server().execute("DELETE FROM kinds", insert);
            run.await(() -> lines("captured.jsonl").size() == 2);
            assertThat(lines("captured.jsonl")).containsOnly(lines("read.jsonl").get(0));
            server().execute("TRUNCATE TABLE kinds");
            assertThat(run.failure()).contains("table 'kinds' was truncated");
        }
    }

    final BuiltPipeline build(String tables, String rest) throws IOException {
        return build(tables, "on_error: fail", rest);
    }

    final BuiltPipeline build(String tables, String keys, String rest) throws IOException {
        Files.writeString(folder.resolve("pipeline.yaml"), """
                sources:
                  - {name: db-log, cdc: {url: '%s', username: cannery, password: '${env.PASSWORD}', tables: %s}, %s}
                """.formatted(server().url(), tables, keys) + rest);
        return BuiltPipeline.of(
                folder,
                BuiltPipeline.compile(
                        folder,
                        new BuildEnvironment(Map.of(), Map.of("PASSWORD", DatabaseServer.PASSWORD), false, false)));
    }

    final Running start(BuiltPipeline built) throws IOException {
        return start(built, List.of("--state", "state"));
    }

    final Running start(BuiltPipeline built, List<String> arguments) throws IOException {
        ProcessBuilder process = built.process(List.of("-Duser.timezone=America/Chicago"), arguments);
        process.environment().put("PASSWORD", DatabaseServer.PASSWORD);
        return new Running(process);
    }

    final List<String> lines(String file) throws IOException {
        return Files.exists(folder.resolve(file)) ? Files.readAllLines(folder.resolve(file)) : List.of();
    }
}
