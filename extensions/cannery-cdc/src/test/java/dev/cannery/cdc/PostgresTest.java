package dev.cannery.cdc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cannery.codegen.testing.BuiltPipeline;
import dev.cannery.codegen.testing.Running;
import dev.cannery.jdbc.testing.DatabaseServer;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;

class PostgresTest extends CaptureContract {
    private static final String TO_FILE = "sinks: [{name: out, file: {path: '${table}.jsonl', format: debezium_json}}]";

    @Override
    DatabaseServer server() {
        return Servers.POSTGRES;
    }

    @Override
    DatabaseServer target() {
        return Servers.MARIADB;
    }

    @Override
    void create(String table, String columns) throws SQLException {
        server().execute(
                        "CREATE TABLE " + table + " (" + columns + ")",
                        "ALTER TABLE " + table + " REPLICA IDENTITY FULL");
    }

    @Override
    String numbers(int count) {
        return "generate_series(1, " + count + ") AS seq";
    }

    @Override
    String retype(String table, String column, String type) {
        return "ALTER TABLE " + table + " ALTER " + column + " TYPE " + type;
    }

    @Test
    void readsValuesAsAJdbcSourceDoesAndLeavesNoSlotWithoutState() throws Exception {
        List<String> slots = server().query("SELECT slot_name FROM pg_replication_slots");
        checkTypes(
                "a smallint, b numeric(30,4), c real, d float8, e char(5), f bytea, g date, h time, i timestamp, j timestamptz,"
                        + " k json, l uuid, m int[], n text[], o boolean, p bit(10), q inet, r date[]",
                "-1, 12345678901234567890.12, 0.1, 1e-300, 'é😀', '\\x00ff', '1500-01-02', '23:59:59.000001', '2024-03-10 02:30:00.123456',"
                        + " '2024-03-05 14:30:00.12+05:30', '{\"a\":1.50}', 'a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11', '{1,NULL}', '{\"a,b\"}',"
                        + " true, B'0000000110', '10.0.0.1', '{2024-03-05}'");
        assertThat(server().query("SELECT slot_name FROM pg_replication_slots")).isSubsetOf(slots);
    }

    @Test
    void keepsUnchangedLargeValuesAndLetsGoOfTheLogWhileIdle() throws Exception {
        create("whole", "id int primary key, n int not null, body text");
        server().execute("CREATE TABLE keyed (LIKE whole INCLUDING INDEXES)", "CREATE TABLE other (id int)");
        String body = "x".repeat(20_000);
        for (String table : List.of("whole", "keyed")) {
            server().execute(
                            "ALTER TABLE " + table + " ALTER body SET STORAGE EXTERNAL",
                            "INSERT INTO " + table + " VALUES (1, 1, '" + body + "')");
        }
        BuiltPipeline built = build("[whole, keyed]", TO_FILE);
        String slot;
        try (Running run = start(built)) {
            run.await(() -> lines("whole.jsonl").size() + lines("keyed.jsonl").size() == 2);
            server().execute("UPDATE whole SET n = 2", "UPDATE keyed SET n = 2");
            run.await(() -> lines("whole.jsonl").size() + lines("keyed.jsonl").size() == 4);
            server().execute("DELETE FROM keyed", "INSERT INTO other VALUES (1)");
            String written =
                    server().query("SELECT pg_current_wal_insert_lsn()").get(0);
            String passed = "SELECT slot_name FROM pg_replication_slots WHERE active AND confirmed_flush_lsn > '"
                    + written + "'";
            run.await(() -> !server().query(passed).isEmpty());
            slot = server().query(passed).get(0);
            run.stop();
        }
        String after = "\"after\":{\"id\":1,\"n\":2,\"body\":\"BODY\"},\"op\":\"u\"}";
        assertThat(lines("whole.jsonl").get(1).replace(body, "BODY"))
                .isEqualTo("{\"before\":{\"id\":1,\"n\":1,\"body\":\"BODY\"}," + after);
        assertThat(lines("keyed.jsonl").stream().skip(1).map(line -> line.replace(body, "BODY")))
                .containsExactly("{\"before\":null," + after, "{\"before\":{\"id\":1},\"after\":null,\"op\":\"d\"}");

        while (!server().query("SELECT 1 FROM pg_replication_slots WHERE active")
                .isEmpty()) {
            Thread.sleep(50);
        }
        server().query("SELECT pg_drop_replication_slot('" + slot + "')");
        try (Running run = start(built)) {
            assertThat(run.failure()).contains("replication slot '" + slot + "' is gone");
        }
    }

    @Test
    void refusesATableWhoseOldRowsHaveNoKey() throws Exception {
        server().execute("CREATE TABLE nameless (id int primary key)", "ALTER TABLE nameless REPLICA IDENTITY NOTHING");
        try (Running run = start(build("nameless", TO_FILE))) {
            assertThat(run.failure()).contains("ALTER TABLE nameless REPLICA IDENTITY FULL");
        }
    }
}
