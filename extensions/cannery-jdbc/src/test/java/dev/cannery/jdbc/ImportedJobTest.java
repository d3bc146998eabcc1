package dev.cannery.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.cannery.codegen.internal.problem.SourceFile;
import dev.cannery.codegen.internal.tools.seatunnel.Imported;
import dev.cannery.codegen.internal.tools.seatunnel.Importer;
import dev.cannery.codegen.testing.BuiltPipeline;
import dev.cannery.jdbc.testing.DatabaseServer;
import dev.cannery.jdbc.testing.MariaDbServer;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A SeaTunnel job, imported and run with no edit: into a real MariaDB, with a stand-in for Gravitino. */
@Tag("slow")
class ImportedJobTest {
    private static final String TABLE = """
            {"code": 0, "table": {"name": "demo_user",
              "columns": [{"name": "id", "type": "long unsigned", "nullable": false}, {"name": "name", "type": "varchar(64)"},
                          {"name": "balance", "type": "decimal(12,2)"}, {"name": "seen", "type": "timestamp"}],
              "indexes": [{"indexType": "PRIMARY_KEY", "fieldNames": [["id"]]}]}}""";

    private static final String JOB = """
            env { parallelism = 1, job.mode = "BATCH" }
            source {
              LocalFile {
                path = "users.csv"
                file_format_type = "csv"
                schema { schema_url = "http://127.0.0.1:%d/api/metalakes/lake/catalogs/mysql/schemas/shop/tables/demo_user" }
              }
            }
            sink {
              jdbc {
                url = "jdbc:mysql://127.0.0.1:%d/other"
                driver = "com.mysql.cj.jdbc.Driver"
                username = "%s"
                password = "%s"
                database = "shop"
                table = "demo_user"
                generate_sink_sql = true
              }
            }
            """;

    @Test
    void loadsTheTable(@TempDir Path folder) throws Exception {
        HttpServer gravitino = HttpServer.create(new InetSocketAddress(DatabaseServer.HOST, 0), 0);
        gravitino.createContext("/", exchange -> {
            try (exchange) {
                exchange.sendResponseHeaders(200, 0);
                exchange.getResponseBody().write(TABLE.getBytes(UTF_8));
            }
        });
        gravitino.start();
        try (MariaDbServer server = MariaDbServer.start()) {
            String job = JOB.formatted(
                    gravitino.getAddress().getPort(), server.port(), DatabaseServer.USER, DatabaseServer.PASSWORD);
            Imported imported = Importer.of(new SourceFile(Path.of("job.conf"), job));
            assertThat(imported.losses()).isEmpty();
            assertThat(imported.yaml()).doesNotContain(DatabaseServer.PASSWORD);
            Files.writeString(folder.resolve("users.csv"), "1,Ann,10.5,2024-03-05 14:30:00\n18446744073709551615,,,\n");

            BuiltPipeline built = BuiltPipeline.of(folder, imported.yaml());
            ProcessBuilder process = built.process(List.of(), List.of());
            process.environment().put("MYSQL_PASSWORD", DatabaseServer.PASSWORD);
            BuiltPipeline.Result result = built.run(process, "");

            assertThat(result.exit()).as(result.stderr()).isZero();
            assertThat(server.query("SELECT concat_ws(' ', id, name, balance, seen) FROM demo_user ORDER BY id"))
                    .containsExactly("1 Ann 10.50 2024-03-05 14:30:00.000000", "18446744073709551615");
        } finally {
            gravitino.stop(0);
        }
    }
}
