package dev.cannery.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cannery.api.Pipeline;
import dev.cannery.jdbc.testing.DatabaseServer;
import dev.cannery.jdbc.testing.PostgresServer;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;

class PostgresTest extends ServerContract {
    @Override
    DatabaseServer start() throws Exception {
        return PostgresServer.start("timezone=Asia/Kathmandu");
    }

    @Override
    String series(int count) {
        return "SELECT generate_series(1, " + count + ") AS id";
    }

    @Override
    String textIgnoringCase() throws SQLException {
        sql("CREATE EXTENSION IF NOT EXISTS citext");
        return "citext";
    }

    @Override
    String[] createReader() {
        return new String[] {
            "CREATE USER reader PASSWORD '" + DatabaseServer.PASSWORD + "'", "GRANT SELECT ON t TO reader"
        };
    }

    @Test
    void aLoadMovesTheSequencesOn() throws Exception {
        sql(
                "CREATE SEQUENCE falling INCREMENT -1",
                "CREATE TABLE t (id int GENERATED ALWAYS AS IDENTITY PRIMARY KEY, s serial, f bigint DEFAULT nextval('falling'), ahead serial)",
                "SELECT setval('t_ahead_seq', 500)");
        write("in.csv", "id,s,f,ahead\n1,1,-7,1\n40,1,-2,2\n");
        run(load("DIR/in.csv", "fields: {id: int, s: int, f: int, ahead: int}", "table: t"));
        assertThat(rows("INSERT INTO t DEFAULT VALUES RETURNING *")).containsExactly("41|2|-8|501");
    }

    @Test
    void aUserWhoCannotMoveASequenceIsRefusedOnlyIfItIsBehind() throws Exception {
        sql(
                "CREATE TABLE t (id serial PRIMARY KEY)",
                "SELECT setval('t_id_seq', 10)",
                "CREATE USER clerk PASSWORD '" + DatabaseServer.PASSWORD + "'",
                "GRANT ALL ON t TO clerk",
                "GRANT USAGE ON t_id_seq TO clerk");
        String load = load("DIR/in.csv", "fields: {id: int}", "table: t")
                .replace("DB,", "url: '" + url() + "', username: clerk, password: '${password}',");
        write("in.csv", "id\n10\n");
        run(load);
        write("in.csv", "id\n11\n");
        assertThatThrownBy(() -> run(load)).hasMessageContaining("permission denied for sequence t_id_seq");
        assertThat(rows("SELECT * FROM t")).containsExactly("10");
    }

    @Test
    void verifyComparesJsonByValue() throws Exception {
        sql("CREATE TABLE t (id int PRIMARY KEY, doc jsonb)");
        write("in.jsonl", "{\"id\":1,\"doc\":{\"zz\":1e2,\"a\":[\"1\",null]}}\n");
        Pipeline pipeline = build(load("DIR/in.jsonl", "fields: {id: int, doc: json}, primary_key: [id]", "table: t"));
        pipeline.run(options());
        assertThat(verify(pipeline).toString()).contains("rows that are equal: 1");
        sql("UPDATE t SET doc = '{\"zz\":100,\"a\":[1,null]}'");
        assertThatThrownBy(() -> verify(pipeline)).hasMessageContaining("id=1 differs in doc");
    }

    @Test
    void infinityIsNoPosition() throws Exception {
        sql("CREATE TABLE t (id int, changed timestamp)");
        Pipeline pipeline = incremental("changed", "id: int, changed: string");
        assertThat(after(pipeline, "INSERT INTO t VALUES (1, 'infinity')")).containsExactly("1,infinity");
        assertThat(after(pipeline, "INSERT INTO t VALUES (2, '2024-01-01')")).containsExactly("2,2024-01-01 00:00:00");
    }

    @Test
    void allSharesAreOfOneSnapshot() throws Exception {
        sql("CREATE TABLE t (id int)", "INSERT INTO t " + series(100));
        Pipeline pipeline = build(unload("table: t, partition_by: {column: id, rows: 10}", "fields: {id: int}"));
        try (Shares shares = new Shares(pipeline, 2)) {
            sql("DELETE FROM t");
            assertThat(shares.read()).hasSize(100).doesNotHaveDuplicates();
        }
    }

    @Test
    void itsOwnTypesAreReadAndWrittenBack() throws Exception {
        sql(
                "CREATE TYPE mood AS ENUM ('calm')",
                "CREATE DOMAIN price AS numeric(5,2)",
                """
                CREATE TABLE t (id int GENERATED ALWAYS AS IDENTITY PRIMARY KEY, u uuid, m mood, ms mood[], ip inet,
                  j jsonb, p price, free numeric, ns numeric(3,1)[], bs bool[], cs char(3)[], span interval,
                  seen timestamptz(3), day date)""",
                "CREATE TABLE u (LIKE t INCLUDING ALL)",
                """
                INSERT INTO t VALUES (DEFAULT, 'a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11', 'calm', '{calm}', '10.0.0.1/8',
                  '{"a": [1.0]}', 1.5, 2, '{1.5,NULL}', '{t,f}', '{a}', '1 day', '1800-01-01 00:00:00.5+00', '2024-02-29')""",
                "INSERT INTO t (day) VALUES ('infinity'), ('0001-01-01 BC')",
                "INSERT INTO t (ns) VALUES ('{{1},{2}}')");
        for (int run = 0; run < 2; run++) {
            run(unload("table: t", "") + "  - {name: back, input: in, jdbc: {DB, table: u}}\n");
            assertThat(rows("SELECT count(*) FROM (TABLE t INTERSECT TABLE u) same"))
                    .containsExactly("1");
        }
        assertThat(lines("out.jsonl")).containsExactly("""
                {"id":1,"u":"a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11","m":"calm","ms":["calm"],"ip":"10.0.0.1/8",\
                "j":{"a":[1.0]},"p":1.50,"free":2.000000000000000000000000000000,"ns":[1.5,null],"bs":[true,false],\
                "cs":["a"],"span":"1 day","seen":"1800-01-01T00:00:00.5Z","day":"2024-02-29"}""");
        assertThat(rejects()).containsExactly("t:2 day", "t:3 day", "t:4 ns");
    }

    @Test
    void binaryAndTextCopyStoreTheSameValues() throws Exception {
        String columns = """
                b boolean, s smallint, i int, l bigint, r real, d float8, small numeric(9,5), whole numeric(20),
                wide numeric(65,31), t text, c char(3), y bytea, j json, jb jsonb, day date, at time, ts timestamp,
                tz timestamptz""";
        sql(
                "CREATE TABLE t (" + columns + ")",
                "CREATE TABLE plain (LIKE t)",
                "CREATE TABLE mixed (LIKE t, ip inet)",
                """
                INSERT INTO t VALUES
                  (true, -32768, -2147483648, -9223372036854775808, 0.1, 'NaN', -0.00001, 18446744073709551615,
                   -1234567890123456789012345678901234.0000000000000000000000000000001, E'a\\tb\\\\N\\n12345678\\r é', 'é',
                   '\\x00ff', '{"b":1.50,"a":2}', '[1]', '0001-01-01', '23:59:59.999999', '0001-01-01 00:00:00.000001',
                   '9999-12-31 23:59:59.999999+00'),
                  (false, 0, 0, 0, '-Infinity', -0.0, 0, 10000, 0.1, '', '', '', 'null', '"x"', '2000-01-01', '00:00',
                   '1999-12-31 23:59:59.5', '1969-12-31 23:59:59.5+00')""",
                "INSERT INTO t DEFAULT VALUES",
                "INSERT INTO t (small, whole, wide) SELECT n / 7.0, -n ^ 5, n / 1e9 FROM generate_series(-2000.0, 2000) n");
        run("""
                sources:
                  - {name: in, jdbc: {DB, table: t}}
                transforms:
                  - {name: with-ip, set: {ip: "'10.0.0.1'"}}
                sinks:
                  - {name: binary, input: in, jdbc: {DB, table: plain}}
                  - {name: text, jdbc: {DB, table: mixed}}
                """);
        sql("ALTER TABLE mixed DROP ip");
        List<String> original = rows("SELECT (t.*)::text FROM t ORDER BY 1");
        assertThat(rows("SELECT (plain.*)::text FROM plain ORDER BY 1")).isEqualTo(original);
        assertThat(rows("SELECT (mixed.*)::text FROM mixed ORDER BY 1")).isEqualTo(original);
    }

    @Test
    void aColumnRetypedAfterTheRunBeganStopsIt() throws Exception {
        sql("CREATE TABLE t (n int)");
        write("in.csv", "n\n1\n");
        // The first sink's trigger retypes the second one's table, as another session might between two commits.
        sql("CREATE TABLE u (n int)", """
                CREATE FUNCTION retype() RETURNS trigger LANGUAGE plpgsql AS
                  'BEGIN ALTER TABLE t ALTER n TYPE real; RETURN NULL; END'""", "CREATE TRIGGER retype AFTER INSERT ON u EXECUTE FUNCTION retype()");
        assertThatThrownBy(() -> run("""
                sources:
                  - {name: in, file: DIR/in.csv, schema: {fields: {n: int}}}
                sinks:
                  - {name: first, jdbc: {DB, table: u}}
                  - {name: second, jdbc: {DB, table: t}}
                """)).hasMessageContaining("its column 'n' is no longer integer");
        assertThat(rows("TABLE t")).isEmpty();
    }

    @Test
    void aDeferredConstraintFailsBeforeAnySinkCommits() throws Exception {
        sql("CREATE TABLE t (id int UNIQUE DEFERRABLE INITIALLY DEFERRED)");
        write("in.csv", "id\n1\n1\n");
        assertThatThrownBy(() -> run("""
                sources:
                  - {name: in, file: DIR/in.csv, schema: {fields: {id: int}}}
                sinks:
                  - {name: other, jdbc: {url: 'jdbc:sqlite:DIR/other.db', table: t}}
                  - {name: db, jdbc: {DB, table: t}}
                """)).hasMessageContaining("duplicate key");
        try (Connection other = DriverManager.getConnection("jdbc:sqlite:" + folder.resolve("other.db"))) {
            assertThat(DatabaseServer.query(other, "SELECT * FROM t")).isEmpty();
        }
    }

    @Test
    void deferredConstraintsWaitForASourceThatCatchesUp() throws Exception {
        createFamily("DEFERRABLE INITIALLY DEFERRED", "ON DELETE SET NULL DEFERRABLE INITIALLY DEFERRED");
        followThroughReplaysAndResyncs();
    }

    @Test
    void wideningKeepsACollationAndADomain() throws Exception {
        sql(
                "CREATE DOMAIN brief AS varchar(2) CHECK (VALUE <> 'no')",
                "CREATE TABLE t (id int PRIMARY KEY, code varchar(2) COLLATE \"POSIX\", d brief)");
        changes("{'op':'c','after':{'id':1,'code':'longer','d':'ok'}}");
        assertThat(run(load(CHANGES, "fields: {id: int, code: varchar(9), d: string}, primary_key: [id]", "table: t"))
                        .toString())
                .contains("its type is a domain");
        assertThat(rows("SELECT code, pg_collation_for(code), pg_typeof(d) FROM t"))
                .containsExactly("longer|\"POSIX\"|brief");
    }
}
