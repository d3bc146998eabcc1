package dev.cannery.jdbc;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cannery.api.Pipeline;
import dev.cannery.api.RunOptions;
import dev.cannery.api.Summary;
import dev.cannery.api.run.SchemaChangedException;
import dev.cannery.jdbc.testing.DatabaseServer;
import java.sql.SQLException;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What holds on every database. */
abstract class DatabaseContract extends Fixture {
    static final String KEYED = "fields: {id: int not null, code: varchar(9)}, primary_key: [id]";

    private void fill(String table, int count) throws SQLException {
        sql("INSERT INTO " + table + " VALUES "
                + IntStream.rangeClosed(1, count)
                        .mapToObj(i -> "(" + i + ", " + (i % 7 == 0 ? "NULL" : i % 5 == 0 ? i * i : 3) + ")")
                        .collect(joining(", ")));
    }

    @Test
    void extremesComeBackExactly() throws Exception {
        String schema = """
                fields: {id: bigint unsigned, s: string, low: bigint, tiny: tinyint, b: boolean, f: float, d: double,
                  money: 'decimal(15,2)', wide: 'decimal(65,30)', c: char(3), bin: bytes, day: date, at: time,
                  local: timestamp, instant: timestamp_tz, tags: array<string>, times: array<timestamp_tz>,
                  blobs: array<bytes>, deep: 'struct<a: array<int>>', j: json}, primary_key: [id, s]""";
        String rows = """
                {"id":0,"s":"","low":null,"tiny":null,"b":null,"f":null,"d":null,"money":null,"wide":null,"c":null,\
                "bin":null,"day":null,"at":null,"local":null,"instant":null,"tags":null,"times":null,"blobs":null,\
                "deep":null,"j":null}
                {"id":18446744073709551615,"s":"a\\t\\\\N\\r\\n'\\"é😀 ","low":-9223372036854775808,"tiny":-128,"b":true,\
                "f":16777.217,"d":1.7976931348623157e+308,"money":9999999999999.99,\
                "wide":-12345678901234567890123456789012345.123456789012345678901234567891,"c":"x","bin":"AFz/",\
                "day":"0001-01-01","at":"23:59:59.999999","local":"2024-03-10T02:30:00.000001",\
                "instant":"9999-12-31T23:59:59.999999Z","tags":["a,\\"b\\\\",null,"NULL",""],\
                "times":["2024-03-10T02:30:00Z"],"blobs":["AFz/"],"deep":{"a":[1,null]},"j":{"z":1.10,"a":[]}}
                {"id":18446744073709551614,"s":"007","low":9007199254740993,"tiny":6,"b":false,"f":0.1,"d":5e-324,\
                "money":-0.10,"wide":0.000000000000000000000000000000,"c":"","bin":"","day":"1582-10-10",\
                "at":"00:00:00","local":"0001-01-01T00:00:00","instant":"2024-03-10T02:30:00Z","tags":[],"times":[],\
                "blobs":[],"deep":{"a":null},"j":"7"}
                """;
        write("in.jsonl", rows);
        Pipeline load = build(load("DIR/in.jsonl", schema, "table: all_types"));
        Pipeline unload = build(unload("table: all_types", schema));
        for (int run = 0; run < 2; run++) { // The second meets every key again, so it takes the upsert's path.
            load.run(options());
            assertThat(lines("rejects.csv")).hasSize(1);
            assertThat(load.run(options().goal(RunOptions.Goal.VERIFY)).toString())
                    .contains("rows that are equal: 3");
            unload.run(options());
            assertThat(lines("rejects.csv")).hasSize(1);
            assertThat(lines("out.jsonl"))
                    .containsExactlyInAnyOrderElementsOf(rows.lines().toList());
        }
    }

    @Test
    void anUpsertKeepsOrderAndTouchesOnlyItsOwnKey() throws Exception {
        sql(
                "CREATE TABLE t (id int PRIMARY KEY, code varchar(9) UNIQUE, note varchar(9) DEFAULT 'new')",
                "INSERT INTO t VALUES (1, 'a', 'old'), (2, 'b', 'old')");
        write("in.csv", "id,code\n3,c\n1,x\n4,b\n3,d\n1,b\n5,c\n");
        run(load("DIR/in.csv", KEYED, "table: t, mode: upsert"));
        assertThat(rows("SELECT * FROM t ORDER BY id")).containsExactly("1|x|old", "2|b|old", "3|d|new", "5|c|new");
        assertThat(rejects()).containsExactly("in.csv:4", "in.csv:6");
    }

    @Test
    void anUpsertNeedsNoIndex() throws Exception {
        sql("CREATE TABLE t (id int, code varchar(9))", "INSERT INTO t VALUES (1, 'a')");
        write("in.csv", "id,code\n1,a\n2,b\n2,c\n");
        run(load("DIR/in.csv", KEYED, "table: t, mode: upsert"));
        assertThat(rows("SELECT * FROM t ORDER BY id")).containsExactly("1|a", "2|c");
    }

    @Test
    void refusedRowsAreFoundAmongMany() throws Exception {
        sql("CREATE TABLE t (id int PRIMARY KEY, code varchar(9) NOT NULL, CHECK (id <> 700))");
        write(
                "in.csv",
                IntStream.rangeClosed(2, 1500)
                        .mapToObj(line -> (line == 1201 ? 5 : line) + (line == 9 ? "," : ",x"))
                        .collect(joining("\n", "id,code\n", "\n")));
        run(load("DIR/in.csv", KEYED, "table: t, mode: append, batch_size: 400"));
        assertThat(rejects()).containsExactlyInAnyOrder("in.csv:9 code", "in.csv:700", "in.csv:1201");
        assertThat(rows("SELECT count(*) FROM t")).containsExactly("1496");
    }

    @Test
    void sinksCommitTogetherOrNotAtAll() throws Exception {
        sql(
                "CREATE TABLE t (id int PRIMARY KEY)",
                "CREATE TABLE u (id int, CHECK (id < 9), FOREIGN KEY (id) REFERENCES t (id))",
                "INSERT INTO t VALUES (7)",
                "INSERT INTO u VALUES (7)");
        Pipeline pipeline = build("""
                sources:
                  - {name: in, file: DIR/in.csv, schema: {fields: {id: int}}}
                sinks:
                  - {name: parents, jdbc: {DB, table: t, mode: replace, batch_size: 1}}
                  - {name: children, jdbc: {DB, table: u, mode: replace, batch_size: 1}}
                  - {name: created, jdbc: {DB, table: made_on_the_way}}
                """);
        String both = "SELECT id FROM t UNION ALL SELECT id FROM u";
        write("in.csv", "id\n1\n9\n");
        assertThatThrownBy(() -> pipeline.run(options())).hasMessageContaining("in.csv:3");
        assertThatThrownBy(() -> pipeline.run(options().limit(1))).hasMessageContaining("--limit");
        assertThat(rows(both)).containsExactly("7", "7");

        write("in.csv", "id\n1\n");
        pipeline.run(options());
        assertThat(rows(both)).containsExactly("1", "1");
        write("in.csv", "id\n");
        pipeline.run(options());
        assertThat(rows(both)).isEmpty();
    }

    @Test
    void changesGiveTheSourcesFinalState() throws Exception {
        sql("CREATE TABLE t (id int PRIMARY KEY, code varchar(9) UNIQUE)");
        Random random = new Random(6);
        Map<Integer, String> state = new TreeMap<>();
        StringBuilder log = new StringBuilder();
        for (int step = 0; step < 400; step++) {
            int id = random.nextInt(12);
            int next = random.nextBoolean() ? id : random.nextInt(12);
            String old = state.remove(id);
            String code = old != null && random.nextBoolean() ? old : "c" + step;
            boolean gone = state.containsKey(next) || random.nextInt(5) == 0;
            if (!gone) {
                state.put(next, code);
            }
            if (old != null || !gone) {
                log.append("{'before':%s,'after':%s,'op':'%s'}\n"
                        .formatted(
                                old == null ? null : "{'id':" + id + ",'code':'" + old + "'}",
                                gone ? null : "{'id':" + next + ",'code':'" + code + "'}",
                                old == null ? "c" : gone ? "d" : "u"));
            }
        }
        write("in.jsonl", log.toString().replace('\'', '"'));
        run(load("{path: DIR/in.jsonl, format: debezium_json}", KEYED, "table: t, batch_size: 50"));
        assertThat(rejects()).isEmpty();
        assertThat(rows("SELECT * FROM t ORDER BY id"))
                .isNotEmpty()
                .containsExactlyElementsOf(state.entrySet().stream()
                        .map(row -> row.getKey() + "|" + row.getValue())
                        .toList());
    }

    @Test
    void theTableIsComparedBeforeTheFirstRow() throws Exception {
        sql("CREATE TABLE t (id int, needed int NOT NULL)");
        write("in.csv", "id,code\n");
        assertThatThrownBy(() -> run(load("DIR/in.csv", KEYED, "table: t, alter_table: false")))
                .hasMessageContaining("no column 'code'")
                .message()
                .containsIgnoringCase("'needed' is not null");
        assertThatThrownBy(() -> run(load("DIR/in.csv", KEYED, "table: u, create_table: false")))
                .hasMessageContaining("'u' does not exist");
    }

    @Test
    void aRefusalShowsNoSensitiveValue() throws Exception {
        sql("CREATE TABLE t (id int, code varchar(9) UNIQUE)");
        write("in.csv", "id,code\n1,hush\n2,hush\n");
        run(load("DIR/in.csv", KEYED + ", sensitive: [code]", "table: t, mode: append"));
        assertThat(lines("rejects.csv")).hasSize(2).noneMatch(line -> line.contains("hush"));
    }

    @Test
    void ownSqlTakesBoundValues() throws Exception {
        sql("CREATE TABLE t (id int, code varchar(20), note varchar(20))");
        write("in.csv", "id,code\n1,a\n2,');--\n3,c\n");
        run(load(
                "DIR/in.csv", KEYED, "statement: \"INSERT INTO t (code, id, note) VALUES (:code, :id, '${text}:?')\""));
        run(unload(
                "query: \"SELECT code, id FROM t WHERE id > ${least} AND note LIKE '${text}%' ORDER BY id DESC;\"",
                ""));
        assertThat(lines("out.jsonl"))
                .map(line -> line.toLowerCase(Locale.ROOT))
                .containsExactly("{\"code\":\"c\",\"id\":3}", "{\"code\":\"');--\",\"id\":2}");
    }

    @Test
    void aValueThatDoesNotFitIsABadRowAndAMissingColumnIsNot() throws Exception {
        sql(
                "CREATE TABLE t (id int PRIMARY KEY, code varchar(20))",
                "INSERT INTO t VALUES (1, 'ok'), (7, 'far too long')");
        run(unload("table: t", "fields: {code: varchar(9), id: bigint}"));
        assertThat(lines("out.jsonl")).containsExactly("{\"code\":\"ok\",\"id\":1}");
        assertThat(rejects()).containsExactly("t:7 code");
        assertThatThrownBy(() -> run(unload("table: t", "fields: {gone: string}")))
                .hasMessageContaining("no column 'gone'");
    }

    @Test
    void aFetchedSchemaIsLockedAndCheckedByEachRun() throws Exception {
        sql("CREATE TABLE t (id bigint NOT NULL PRIMARY KEY, n int)", "INSERT INTO t VALUES (1, 2)");
        Pipeline pipeline = build(unload("table: t", ""));
        assertThat(String.join("\n", lines("schemas.lock.json")))
                .containsIgnoringCase("\"id\": \"bigint not null\"")
                .containsIgnoringCase("\"primary_key\": [ \"id\" ]")
                .doesNotContain("jdbc:", DatabaseServer.PASSWORD);
        assertThat(compile(unload("table: t", ""), Map.of()).problems().notes())
                .singleElement()
                .asString()
                .contains("no value for ${password}; using schemas.lock.json");

        sql("DROP TABLE t", "CREATE TABLE t (id bigint NOT NULL PRIMARY KEY, n varchar(5))");
        assertThatThrownBy(() -> pipeline.run(options()))
                .isInstanceOf(SchemaChangedException.class)
                .hasMessageContaining("since the build");
        sql("DROP TABLE t", "CREATE TABLE t (id bigint NOT NULL PRIMARY KEY)");
        assertThatThrownBy(() -> pipeline.run(options()))
                .isInstanceOf(SchemaChangedException.class)
                .hasMessageContaining("has gone since the build");
        sql("DROP TABLE t");
        assertThatThrownBy(() -> pipeline.run(options()))
                .isInstanceOf(SchemaChangedException.class)
                .hasMessageContaining("does not exist");
    }

    @Test
    void partitionsHoldEveryRowOnce() throws Exception {
        sql("CREATE TABLE t (id int, n int)");
        fill("t", 300);
        run(unload("table: t, partition_by: {column: n, rows: 20}", "fields: {id: int}"));
        assertThat(lines("out.jsonl")).hasSize(300).doesNotHaveDuplicates();
        run(unload("query: 'SELECT * FROM t WHERE id > ${least}', partition_by: id", "fields: {id: int}"));
        assertThat(lines("out.jsonl")).hasSize(299).doesNotHaveDuplicates();
    }

    @Test
    void sharesHoldEveryRowOnceInTheOrderOfOneProcess() throws Exception {
        sql("CREATE TABLE t (id int, n int)");
        fill("t", 300);
        Pipeline pipeline = build(unload("table: t, partition_by: {column: n, rows: 20}", "fields: {id: int}"));
        pipeline.run(options());
        try (Shares shares = new Shares(pipeline, 2)) {
            assertThat(shares.count()).isGreaterThan(2);
            assertThat(shares.read().stream().map(id -> "{\"id\":" + id + "}"))
                    .hasSize(300)
                    .containsExactlyElementsOf(lines("out.jsonl"));
        }
    }

    String timestamp() {
        return "timestamp(6)";
    }

    @Test
    void aKeyThatComesTwiceIsABadRowUnlessTheSinkSaysUpsert() throws Exception {
        sql("CREATE TABLE t (id int PRIMARY KEY, code varchar(9))", "INSERT INTO t VALUES (2, 'old')");
        write("in.csv", "id,code\n1,a\n2,b\n1,c\n3,d\n2,e\n");
        Summary summary = run(load("DIR/in.csv", KEYED, "table: t"));
        assertThat(rows("SELECT * FROM t ORDER BY id")).containsExactly("1|a", "2|b", "3|d");
        assertThat(rejects()).containsExactly("in.csv:4", "in.csv:6");
        assertThat(lines("rejects.csv").get(1)).contains("mode: upsert");
        assertThat(summary.node("db").out()).isEqualTo(3);

        summary = run(load("DIR/in.csv", KEYED, "table: t, mode: upsert"));
        assertThat(rows("SELECT * FROM t ORDER BY id")).containsExactly("1|c", "2|e", "3|d");
        assertThat(summary.toString()).contains("rows that replaced an earlier one with the same key: 2");
    }

    @Test
    void keysThatDifferInCaseAreOneOnlyIfTheTableSaysSo() throws Exception {
        String schema = "fields: {code: varchar(9), id: int}, primary_key: [code]";
        write("in.csv", "code,id\nab,1\nAB,2\n");
        for (int run = 0; run < 2; run++) {
            run(load("DIR/in.csv", schema, "table: by_case"));
            assertThat(rejects()).isEmpty();
        }
        sql("CREATE TABLE t (code " + textIgnoringCase() + " PRIMARY KEY, id int)");
        run(load("DIR/in.csv", schema, "table: t"));
        assertThat(rejects()).containsExactly("in.csv:3");
        assertThat(rows("SELECT * FROM t")).containsExactly("ab|1");

        write("in.csv", "code,id\nAB,3\nab,4\n");
        run(load("DIR/in.csv", schema, "table: t"));
        assertThat(rejects()).containsExactly("in.csv:3");
        assertThat(rows("SELECT id FROM t")).containsExactly("3");
    }

    @Test
    void aRowThatTheTableRefusesLeavesItsKeyFree() throws Exception {
        sql("CREATE TABLE t (id int PRIMARY KEY, code varchar(9), CHECK (code <> 'bad'))");
        write("in.csv", "id,code\n1,bad\n1,bad\n1,good\n1,late\n");
        run(load("DIR/in.csv", KEYED, "table: t"));
        assertThat(rows("SELECT * FROM t")).containsExactly("1|good");
        assertThat(rejects()).containsExactly("in.csv:2", "in.csv:3", "in.csv:5");
    }

    /** A type of text in which {@code a} equals {@code A}. */
    abstract String textIgnoringCase() throws SQLException;

    @Test
    void replaceEmptiesNoOtherTable() throws Exception {
        sql(
                "CREATE TABLE t (id int PRIMARY KEY)",
                "CREATE TABLE u (id int, FOREIGN KEY (id) REFERENCES t (id) ON DELETE CASCADE)",
                "INSERT INTO t VALUES (7)",
                "INSERT INTO u VALUES (7)");
        write("in.csv", "id\n7\n8\n");
        String parents = load("DIR/in.csv", "fields: {id: int}", "table: t, mode: replace");
        assertThatThrownBy(() -> run(parents)).hasMessageContainingAll("ON DELETE", "mode: upsert");
        assertThat(rows("SELECT * FROM u")).containsExactly("7");

        run(parents + "  - {name: children, input: in, jdbc: {DB, table: u, mode: replace}}\n");
        assertThat(rows("SELECT * FROM u ORDER BY id")).containsExactly("7", "8");
    }

    @Test
    void eachTableGoesToItsOwnNameByDefault() throws Exception {
        sql("CREATE TABLE t (id int)", "CREATE TABLE u (id int)");
        write("in.csv", "id\n1\n");
        run("""
                sources:
                  - {name: t, file: DIR/in.csv, schema: {fields: {id: int}}}
                  - {name: u, file: DIR/in.csv, schema: {fields: {id: int}}}
                sinks:
                  - {name: db, input: [t, u], jdbc: {DB, batch_size: 5}}
                """);
        assertThat(rows("SELECT id FROM t UNION ALL SELECT id FROM u")).containsExactly("1", "1");
    }

    @Test
    void tablesAreCopiedWithinOneDatabase() throws Exception {
        sql("CREATE TABLE t (id int, n int)", "CREATE TABLE u (id int, n int)");
        sql("CREATE TABLE t_copy (id int, n int)", "CREATE TABLE u_copy (id int, n int)");
        fill("t", 30);
        fill("u", 20);
        Pipeline pipeline = build("""
                sources:
                  - {name: in, jdbc: {DB, tables: ['/(?i)t|u/']}}
                sinks:
                  - {name: out, jdbc: {DB, table: '${table}_copy'}}
                """);
        pipeline.run(options());
        pipeline.run(options().limit(2));
        assertThat(rows("SELECT count(*) FROM t_copy UNION ALL SELECT count(*) FROM u_copy"))
                .containsExactly("32", "20");
    }
}
