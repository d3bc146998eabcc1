package dev.cannery.cdc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cannery.codegen.testing.BuiltPipeline;
import dev.cannery.codegen.testing.Running;
import dev.cannery.jdbc.testing.DatabaseServer;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;

class MariaDbTest extends CaptureContract {
    @Override
    DatabaseServer server() {
        return Servers.MARIADB;
    }

    @Override
    DatabaseServer target() {
        return Servers.POSTGRES;
    }

    @Override
    void create(String table, String columns) throws SQLException {
        server().execute("CREATE TABLE " + table + " (" + columns + ")");
    }

    @Override
    String numbers(int count) {
        return "seq_1_to_" + count;
    }

    @Override
    String retype(String table, String column, String type) {
        return "ALTER TABLE " + table + " MODIFY " + column + " " + type;
    }

    @Test
    void readsValuesAsAJdbcSourceDoes() throws Exception {
        checkTypes(
                "a bigint unsigned, b tinyint unsigned, c decimal(30,4), d float, e double, f char(5), g blob, h date, i time(6),"
                        + " j datetime(6), k timestamp(3) null, l json, m enum('x','y'), n bit(12), o bit(1), p year, q datetime, r date, s boolean",
                "18446744073709551615, 255, 12345678901234567890.1200, 0.1, 1e-300, 'é😀', x'00ff', '0042-01-02', '23:59:59.000001',"
                        + " '2024-03-10 02:30:00.123456', '2024-03-05 14:30:00.120', '{\"a\": 1.50}', 'y', 258, 1, 2024, '1500-01-01 00:00:01', '0000-00-00', true");
    }

    @Test
    void aZeroDateIsABadRowInANotNullColumnAndElseNull() throws Exception {
        create(
                "zeros",
                "id int primary key, d date not null default '2001-01-01', t datetime(6) not null default '0000-00-00 00:00:00', s timestamp(3) not null default '2001-01-01 00:00:00', n timestamp null");
        String rows = """
         INSERT INTO zeros VALUES (1 + @n, 0, '2024-03-05', '2024-03-05', NULL), (2 + @n, '2024-03-05', 0, '2024-03-05', NULL),
           (3 + @n, '2024-03-05', '2024-03-05', 0, NULL), (4 + @n, '1970-01-01', '1970-01-01', '1970-01-01 00:00:01', 0),
           (5 + @n, '0042-01-02', '1500-01-01 00:00:01.000001', '2024-03-05', NULL)""";
        server().execute("SET time_zone = '+00:00', @n = 0", rows);
        BuiltPipeline built = build("zeros", "on_error: reject", """
         transforms:
           - {name: new, input: db-log, type_filter: insert}
           - {name: brief, input: db-log.rejects, select: [origin, field]}
         sinks:
           - {name: out, input: new, file: {path: out.csv, header: false}}
           - {name: bad, input: brief, file: {path: bad.csv, header: false}}
         """);
        try (Running run = start(built)) {
            run.await(() -> lines("out.csv").size() + lines("bad.csv").size() == 5);
            server().execute("SET time_zone = '+00:00', @n = 10", rows);
            run.await(() -> lines("out.csv").size() + lines("bad.csv").size() == 10);
            run.stop();
        }
        assertThat(lines("bad.csv"))
                .containsExactly("zeros:1,d", "zeros:2,t", "zeros:3,s", "zeros:11,d", "zeros:12,t", "zeros:13,s");
        String epoch = ",1970-01-01,1970-01-01 00:00:00,1970-01-01 00:00:01Z,";
        String early = ",0042-01-02,1500-01-01 00:00:01.000001,2024-03-05 00:00:00Z,";
        assertThat(lines("out.csv")).containsExactly(4 + epoch, 5 + early, 14 + epoch, 15 + early);
    }

    @Test
    void refusesALogWithoutWholeRows() throws Exception {
        create("thin", "id int primary key");
        BuiltPipeline built = build("thin", "sinks: [{name: out, file: {path: out.jsonl, format: debezium_json}}]");
        server().execute("SET GLOBAL binlog_row_image = MINIMAL");
        try (Running run = start(built)) {
            assertThat(run.failure()).contains("binlog_row_image is 'MINIMAL'", "'FULL'");
        } finally {
            server().execute("SET GLOBAL binlog_row_image = FULL");
        }
    }
}
