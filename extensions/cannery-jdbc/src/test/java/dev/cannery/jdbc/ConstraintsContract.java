package dev.cannery.jdbc;

import static dev.cannery.jdbc.FamilyFeed.Phase.CATCHING_UP;
import static dev.cannery.jdbc.FamilyFeed.Phase.STALE;
import static dev.cannery.jdbc.FamilyFeed.Phase.STREAMING;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cannery.api.Pipeline;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** On every database, rows are written in an order that the target's foreign keys and unique indexes accept. */
abstract class ConstraintsContract extends ReplicaContract {
    static final long SEED = Long.getLong("seed", 16);
    static final String STREAM = """
            sources:
              - {name: in, family: {}, schema: {%s}}
            sinks:
              - {name: db, jdbc: {DB, batch_size: 20}}
            """.formatted(Family.SCHEMA);

    private static final int DAYS = Integer.getInteger("days", 8);

    /** The statements that drop the family's tables, which refer to each other. */
    String[] dropFamily() {
        return new String[] {"DROP TABLE IF EXISTS fam_a, fam_b, fam_c CASCADE"};
    }

    /** Whether a table may be created before one that it refers to. */
    boolean refersAhead() {
        return false;
    }

    /** @param toParent and {@code toPal} end the foreign keys' definitions */
    void createFamily(String toParent, String toPal) throws SQLException {
        sql(dropFamily());
        List<String> later = new ArrayList<>();
        for (int table = 0; table < 3; table++) {
            String name = Family.TABLES.get(table);
            String up = "FOREIGN KEY (up) REFERENCES " + Family.TABLES.get((table + 2) % 3) + " (id) " + toParent;
            sql(("CREATE TABLE %s (id int PRIMARY KEY, up int %s, pal int, code varchar(9) %s UNIQUE,"
                            + " FOREIGN KEY (pal) REFERENCES %s (id) %s%s)")
                    .formatted(
                            name,
                            table == 1 ? "NOT NULL" : "",
                            table == 2 ? "" : "NOT NULL",
                            name,
                            toPal,
                            refersAhead() ? ", " + up : ""));
            later.add("ALTER TABLE " + name + " ADD " + up);
        }
        if (!refersAhead()) {
            sql(later.toArray(String[]::new));
        }
    }

    void assertHolds(Family family) throws SQLException {
        for (int table = 0; table < 3; table++) {
            assertThat(rows("SELECT * FROM " + Family.TABLES.get(table) + " ORDER BY id"))
                    .as(Family.TABLES.get(table))
                    .isEqualTo(family.members(table).stream()
                            .map(row -> (row.id() + "|" + row.up() + "|" + row.pal() + "|" + row.code())
                                    .replace("null", "NULL"))
                            .toList());
        }
    }

    /** A pipeline from a file for each of these tables, in this order. */
    private static String fromFiles(String order, String format, String sink) {
        StringBuilder yaml = new StringBuilder("sources:\n");
        List<String> names =
                order.chars().mapToObj(letter -> "fam_" + (char) letter).toList();
        names.forEach(name -> yaml.append("  - {name: %s, file: {path: DIR/%s.jsonl%s}, schema: {%s}}\n"
                .formatted(name, name, format, Family.SCHEMA)));
        return yaml + "sinks:\n  - {name: db, input: " + names + ", jdbc: {DB, " + sink + "}}\n";
    }

    private void writeFiles(List<Family.Change> changes, Function<Family.Change, String> line) throws IOException {
        for (String name : Family.TABLES) {
            write(
                    name + ".jsonl",
                    changes.stream()
                            .filter(change -> Family.TABLES.get(change.table()).equals(name))
                            .map(line)
                            .collect(joining()));
        }
    }

    private static List<Family.Change> snapshot(Family family, Random random) {
        List<Family.Change> rows = new ArrayList<>();
        IntStream.range(0, 3).forEach(table -> rows.addAll(family.snapshot(table)));
        Collections.shuffle(rows, random);
        return rows;
    }

    @Test
    void filesOfChangesGiveTheSourcesState() throws Exception {
        for (boolean cascades : new boolean[] {false, true}) {
            createFamily(cascades ? "ON DELETE CASCADE" : "", cascades ? "ON DELETE SET NULL" : "");
            Pipeline pipeline = build(fromFiles(cascades ? "abc" : "cba", ", format: debezium_json", "batch_size: 7"));
            Family family = new Family(SEED);
            for (int day = 0; day < DAYS; day++) {
                writeFiles(family.transaction(day % 2 == 0 ? 80 : 6), Family.Change::debezium);
                pipeline.run(options());
                assertHolds(family);
            }
        }
    }

    @Test
    void tablesAreLoadedAndReplacedInAnyOrder() throws Exception {
        createFamily("", "");
        Family family = new Family(SEED);
        Random random = new Random(SEED);
        for (String order : List.of("abc", "acb", "bac", "bca", "cab", "cba")) {
            family.transaction(80);
            writeFiles(snapshot(family, random), change -> change.after().json() + "\n");
            run(fromFiles(order, "", "mode: replace"));
            assertHolds(family);
        }
        createFamily("ON DELETE CASCADE", "");
        for (String sink : List.of("batch_size: 5", "mode: replace")) {
            run(fromFiles("cba", "", sink));
            assertHolds(family);
        }
    }

    @Test
    void aStreamSurvivesReplaysAndResyncs() throws Exception {
        createFamily("ON DELETE CASCADE", "ON DELETE SET NULL");
        followThroughReplaysAndResyncs();
    }

    void followThroughReplaysAndResyncs() throws Exception {
        Family family = new Family(SEED);
        Random random = new Random(SEED);
        try (FamilyRun run = new FamilyRun(build(STREAM))) {
            for (int day = 0; day < Math.max(1, DAYS / 8); day++) {
                run.offer(family.transaction(80), STREAMING);
                List<Family.Change> first = family.transaction(20);
                List<Family.Change> second = family.transaction(20);
                run.offer(first, STREAMING);
                run.give(second, STREAMING);
                assertHolds(family);

                run.give(first, CATCHING_UP);
                run.give(second, STREAMING);
                assertHolds(family);

                // The source misses all but some of these changes, and those may be held when the resync begins.
                run.give(
                        family.transaction(60).stream()
                                .filter(change -> random.nextBoolean())
                                .toList(),
                        STALE);
                family.transaction(20);
                run.give(snapshot(family, random), CATCHING_UP);
                run.give(family.transaction(10), STREAMING);
                assertHolds(family);
            }
        }
    }

    @Test
    void whileASourceCatchesUpNoPositionIsSavedPastAHeldRow() throws Exception {
        createFamily("", "");
        try (FamilyRun run = new FamilyRun(build(STREAM))) {
            FamilyFeed.Part orphan = run.give(
                    List.of(
                            new Family.Change(2, null, new Family.Member(1, 9, null, "waits")),
                            new Family.Change(2, null, new Family.Member(2, null, null, "goes"))),
                    CATCHING_UP);
            run.stop();
            assertThat(orphan.saved.getCount()).isOne();
            assertThat(rows("SELECT code FROM fam_c")).containsExactly("goes");
        }
    }

    @Test
    void whatIsStillRefusedInTheEndIsBadAndLeavesItsRowAsItWas() throws Exception {
        createFamily("ON DELETE CASCADE", "");
        sql(
                "INSERT INTO fam_a VALUES (1, NULL, NULL, 'x'), (2, NULL, NULL, 'y'), (3, NULL, NULL, 'z')",
                "INSERT INTO fam_b VALUES (1, 3, NULL, 'child')");
        Family.Member later = new Family.Member(4, null, null, "good");
        writeFiles(
                List.of(
                        new Family.Change(0, null, new Family.Member(1, null, null, "y")),
                        new Family.Change(0, null, new Family.Member(2, null, null, "x")),
                        new Family.Change(0, new Family.Member(3, null, null, "z"), null),
                        new Family.Change(0, null, later),
                        new Family.Change(0, later, new Family.Member(4, 77, null, "orphan"))),
                Family.Change::debezium);
        String yaml = fromFiles("abc", ", format: debezium_json", "shared: false")
                        .replace("name: db,", "name: db, on_error: reject,")
                + "  - {name: bad, input: db.rejects, file: DIR/rejects.csv}\n";
        run(yaml);
        assertThat(rejects()).containsExactly("fam_a.jsonl:3", "fam_a.jsonl:5");
        assertThat(lines("rejects.csv").get(1)).contains("ON DELETE");
        assertThat(rows("SELECT id, code FROM fam_a ORDER BY id")).containsExactly("1|y", "2|x", "3|z", "4|good");
        assertThat(rows("SELECT code FROM fam_b")).containsExactly("child");

        run(yaml.replace("shared: false", "shared: true"));
        assertThat(rejects()).containsExactly("fam_a.jsonl:5");
        assertThat(rows("SELECT code FROM fam_b")).isEmpty();
    }

    @Test
    void rowsThatCanTakeNoStandInSwapToo() throws Exception {
        sql(
                "CREATE TABLE t (id int PRIMARY KEY, seat int NOT NULL UNIQUE, CHECK (seat < 3))",
                "INSERT INTO t VALUES (1, 1), (2, 2)");
        changes("{'op':'c','after':{'id':1,'seat':2}}", "{'op':'c','after':{'id':2,'seat':1}}");
        run(load(CHANGES, "fields: {id: int, seat: int not null}, primary_key: [id]", "table: t"));
        assertThat(rows("SELECT * FROM t ORDER BY id")).containsExactly("1|2", "2|1");
    }

    @Test
    void heldRowsKeepToTheTablesCollation() throws Exception {
        String text = textIgnoringCase();
        sql("CREATE TABLE t (code " + text + " PRIMARY KEY, up " + text + ", FOREIGN KEY (up) REFERENCES t (code))");
        String schema = "fields: {code: varchar(9), up: varchar(9)}, primary_key: [code]";
        write("in.csv", "code,up\nab,top\nAB,\ntop,\n");
        run(load("DIR/in.csv", schema, "table: t, batch_size: 1"));
        assertThat(rejects()).hasSize(1);

        // The first delete is refused, and by the time that it could pass, the row is that of the new spelling.
        sql("UPDATE t SET up = 'top' WHERE code = 'ab'");
        changes("{'op':'u','before':{'code':'top'},'after':{'code':'TOP'}}", "{'op':'c','after':{'code':'ab'}}");
        run(load(CHANGES, schema, "table: t"));
        assertThat(rejects()).isEmpty();
        assertThat(rows("SELECT lower(code) FROM t ORDER BY code")).containsExactly("ab", "top");
    }
}
