package dev.cannery.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cannery.api.Summary;
import dev.cannery.jdbc.testing.DatabaseServer;
import dev.cannery.jdbc.testing.MariaDbServer;
import org.junit.jupiter.api.Test;

class MariaDbTest extends ServerContract {
    /** A server that would coerce what it could, in a zone of its own. */
    @Override
    DatabaseServer start() throws Exception {
        return MariaDbServer.start("--sql-mode=", "--default-time-zone=+05:45");
    }

    @Override
    String series(int count) {
        return "SELECT seq AS id FROM seq_1_to_" + count;
    }

    @Override
    String textIgnoringCase() {
        return "varchar(9) COLLATE utf8mb4_general_ci";
    }

    @Override
    String[] createReader() {
        String account = "reader@'" + DatabaseServer.HOST + "'";
        return new String[] {
            "CREATE USER " + account + " IDENTIFIED BY '" + DatabaseServer.PASSWORD + "'",
            "GRANT SELECT ON t TO " + account
        };
    }

    @Override
    String timestamp() {
        return "datetime(6)";
    }

    @Test
    void itsOwnTypesAreReadAndWrittenBack() throws Exception {
        sql(
                """
                CREATE TABLE t (id bigint unsigned AUTO_INCREMENT PRIMARY KEY, flag tinyint(1), bit1 bit(1), bit9 bit(9),
                  m mediumint unsigned zerofill, y year, e enum('a','it''s'), s set('x','y'), u uuid, ip inet6,
                  seen timestamp(3) NULL, day date, moment datetime, span time)""",
                "CREATE TABLE u LIKE t",
                "SET time_zone = '+00:00', sql_mode = 'NO_AUTO_VALUE_ON_ZERO'",
                """
                INSERT INTO t VALUES (0, 6, 1, 257, 7, 2024, 'it''s', 'x,y', '123e4567-e89b-12d3-a456-426655440000', '::1',
                  '2024-03-10 02:30:00.5', '0000-00-00', '0000-00-00 00:00:00', '01:02:03')""",
                "INSERT INTO t (id, day, span) VALUES (2, '2024-00-10', NULL), (3, NULL, '25:00:00'), (4, NULL, '-01:00:00')",
                "INSERT INTO t (id, moment) VALUES (5, '2024-00-10 01:00:00')");
        String expected = """
                {"id":0,"flag":6,"bit1":true,"bit9":"AQE=","m":7,"y":2024,"e":"it's","s":"x,y",\
                "u":"123e4567-e89b-12d3-a456-426655440000","ip":"::1","seen":"2024-03-10T02:30:00.5Z","day":null,\
                "moment":null,"span":"01:02:03"}""";
        Summary summary = run(unload("table: t", "") + "  - {name: back, input: in, jdbc: {DB, table: u}}\n");
        assertThat(lines("out.jsonl")).containsExactly(expected);
        assertThat(rejects()).containsExactly("t:2 day", "t:3 span", "t:4 span", "t:5 moment");
        assertThat(summary.toString()).contains("zero dates read as null");
        run(unload("table: u", ""));
        assertThat(lines("out.jsonl")).containsExactly(expected);
    }

    @Test
    void whatEvenStrictModeWouldChangeIsABadRow() throws Exception {
        sql(
                "CREATE TABLE t (y year, e enum('a','b'), s set('x','y'), b binary(2), d double(5,1), l varchar(5) CHARSET latin1)");
        write("in.csv", """
                y,e,s,b,d,l
                2024,b,"x,y",AAE=,1.5,é
                24,,,,,
                ,2,,,,
                ,,"y,x",,,
                ,,,AA==,,
                ,,,,1.55,
                ,,,,,😀
                """);
        run(load("DIR/in.csv", "fields: {y: int, e: string, s: string, b: bytes, d: double, l: string}", "table: t"));
        assertThat(rejects())
                .containsExactly("in.csv:3 y", "in.csv:4 e", "in.csv:5 s", "in.csv:6 b", "in.csv:7 d", "in.csv:8");
    }

    @Test
    void keysThatDifferInCaseOrSpacesStayApart() throws Exception {
        write("in.csv", "k\na\nA\n\"a \"\n");
        run(load("DIR/in.csv", "fields: {k: string}, primary_key: [k]", "table: t"));
        assertThat(rows("SELECT k FROM t")).containsExactlyInAnyOrder("a", "A", "a ");
    }

    @Test
    void aTableWithoutTransactionsIsRefused() throws Exception {
        sql("CREATE TABLE t (id int) ENGINE = MyISAM");
        write("in.csv", "id\n1\n");
        assertThatThrownBy(() -> run(load("DIR/in.csv", "fields: {id: int}", "table: t")))
                .hasMessageContaining("no transactions");
    }

    @Override
    String[] dropFamily() {
        return new String[] {"SET foreign_key_checks = 0", "DROP TABLE IF EXISTS fam_a, fam_b, fam_c"};
    }

    @Test
    void wideningKeepsAllElseAboutAColumn() throws Exception {
        sql("""
                CREATE TABLE t (id int unsigned AUTO_INCREMENT PRIMARY KEY,
                  code varchar(2) CHARSET latin1 COLLATE latin1_bin NOT NULL DEFAULT 'x' COMMENT 'it''s NOT NULL,\\n')""");
        changes("{'op':'c','after':{'id':1,'code':'longer'}}");
        run(load(CHANGES, "fields: {id: bigint unsigned, code: varchar(9)}, primary_key: [id]", "table: t"));
        assertThat(rows("SHOW CREATE TABLE t").get(0))
                .contains(
                        "bigint(20) unsigned NOT NULL AUTO_INCREMENT",
                        "varchar(9) CHARACTER SET latin1 COLLATE latin1_bin DEFAULT 'x' COMMENT 'it''s NOT NULL,\\n'");
    }
}
