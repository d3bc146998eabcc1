package dev.cannery.cdc;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cannery.codegen.testing.BuiltPipeline;
import dev.cannery.codegen.testing.Running;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** A replica beside its source, through random writes, DDL, kills and restarts of the server. */
abstract class ReplicaContract extends CaptureContract {
    private static final int KILLS = Integer.getInteger("kills", 50);
    private static final String PIPELINE = """
            sources:
              - {name: log, cdc: {DB, tables: [users, orders, ticks, TABLES]}}
              - {name: cities, file: cities.csv, schema: {fields: {city: int, zone: int}}}
            transforms:
              - {name: scored, tables: users, filter: record.score > 0}
              - {name: large, tables: orders, filter: record.total > 1}
              - {name: place, lookup: {into: users, from: cities, by: city, fields: [zone]}}
              - {name: near, tables: users, filter: record.zone < 3}
              - {name: embed, nest: {into: users, from: orders, by: {id: user_id}}}
              - {name: spread, tables: users, unwind: {field: orders, index: place}}
              - {name: flat, tables: users, set: {order_id: record.orders.id, total: record.orders.total}, select: [id, place, zone, order_id, total]}
              - {name: keyed, tables: [TABLES], primary_key: [id]}
            """ + COPY;

    private final Random random = new Random(Long.getLong("seed", 16));
    private final int[] zones = new int[5];
    private String[] others;

    @Test
    void theTargetComesToEqualTheBatchResultWhateverHappens() throws Exception {
        create("users", "id int primary key, score int, city int");
        create(
                "orders",
                "id int primary key, user_id int, total int, FOREIGN KEY (user_id) REFERENCES users (id) ON DELETE CASCADE ON UPDATE CASCADE");
        create("ticks", "id int primary key");
        server.execute(
                "INSERT INTO users SELECT n, n % 4, n % 5 FROM " + numbers(2000),
                "INSERT INTO orders SELECT n, 1 + n % 900, n % 5 FROM " + numbers(2000));
        others = createTables("wild_");
        moveCities();
        BuiltPipeline built = build(PIPELINE.replace("TABLES", String.join(", ", others)));
        Deque<Event> events = new ArrayDeque<>(events("wild_"));
        try (RandomWrites writes = new RandomWrites(server, random.nextLong(), others[0])) {
            for (int kill = 1; kill <= KILLS; kill++) {
                if (random.nextInt(8) == 0) {
                    moveCities();
                }
                try (Running run = start(built)) {
                    int fate = random.nextInt(10);
                    if (fate > 2 || kill % 12 == 0) {
                        awaitTick(run, writes);
                    }
                    if (kill % 12 == 0) {
                        writes.whilePaused(server::restart);
                        awaitTick(run, writes);
                    } else if (fate == 9) {
                        writes.whilePaused(() -> server.execute(
                                "TRUNCATE TABLE orders", "INSERT INTO orders SELECT id, id, 3 FROM users"));
                    } else if (!events.isEmpty() && random.nextInt(KILLS - kill + 1) < 2 * events.size()) {
                        writes.whilePaused(() -> server.execute(events.remove().statements()));
                    }
                    // A later resync would hide a lost change, so the target is checked on the way too.
                    if (kill % 5 == 0) {
                        writes.whilePaused(() -> awaitEqual(run));
                    }
                    Thread.sleep(random.nextInt(fate > 2 ? 400 : 1500));
                    assertThat(run.isAlive())
                            .as("run %d, after %s", kill, run.output())
                            .isTrue();
                }
            }
        }
        try (Running run = start(built)) {
            awaitEqual(run);
            run.stop();
        }
        verifiesAndRepairs(built);
        retire(built);
    }

    private void verifiesAndRepairs(BuiltPipeline built) throws Exception {
        try (Running run = start(built, "--verify")) {
            assertThat(run.end(0)).contains("rows that are equal");
        }
        String key = sorted("SELECT id, place FROM users_copy").get(0);
        String where = " WHERE id = " + key.replace("|", " AND place = ");
        server.execute(
                "UPDATE users_copy SET total = 77" + where,
                "INSERT INTO ticks_copy VALUES (-1)",
                "DELETE FROM ticks_copy WHERE id = 1");
        try (Running run = start(built, "--verify")) {
            assertThat(run.failure())
                    .contains(
                            "3 keys differ",
                            "users id=" + key.replace("|", ",place=") + " differs in total",
                            "ticks id=-1 is only in the target",
                            "ticks id=1 is missing");
        }
        try (Running run = start(built, "--resync", "users,ticks")) {
            awaitEqual(run);
            run.stop();
        }
    }

    private void moveCities() throws IOException {
        Arrays.setAll(zones, city -> city == 0 ? 0 : random.nextInt(4));
        Files.writeString(
                folder.resolve("cities.csv"),
                IntStream.range(0, zones.length)
                        .mapToObj(city -> city + "," + zones[city])
                        .collect(joining("\n", "city,zone\n", "\n")));
    }

    private void awaitTick(Running run, RandomWrites writes) throws Exception {
        int tick = writes.ticks() + 1;
        awaitRows(run, "SELECT id FROM ticks_copy WHERE id = " + tick, "SELECT " + tick);
    }

    /** The batch result comes from the database's own SQL. */
    private void awaitEqual(Running run) throws Exception {
        String cities = IntStream.range(0, zones.length)
                .mapToObj(city -> "SELECT " + city + " AS city, " + zones[city] + " AS zone")
                .collect(joining(" UNION ALL "));
        String expected = """
                SELECT u.id, ROW_NUMBER() OVER (PARTITION BY u.id ORDER BY o.id) - 1, c.zone, o.id, total
                FROM users u JOIN (%s) c ON c.city = u.city JOIN orders o ON o.user_id = u.id
                WHERE score > 0 AND total > 1 AND c.zone < 3""".formatted(cities);
        assertThat(server.query(expected)).hasSizeGreaterThan(50);
        awaitRows(run, "SELECT * FROM users_copy", expected);
        awaitCopies(run, "id", "ticks");
        awaitCopies(run, "id, n", others);
    }
}
