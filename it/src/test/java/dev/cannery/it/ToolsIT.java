package dev.cannery.it;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The goals and switches that need a project set up for them, through real Maven. */
class ToolsIT {
    private static final String JDBC = "dev.cannery:cannery-jdbc:" + Commands.VERSION;

    @TempDir
    Path project;

    private Path pipeline(String name) {
        return project.resolve("src/main/pipelines/" + name + ".yaml");
    }

    @Test
    void inferredAndImportedPipelinesCompile() throws Exception {
        Projects.create(project);
        Files.writeString(project.resolve("people.csv"), "id;born;zip\n1;2001-02-03;01234\n");
        Files.writeString(project.resolve("job.conf"), """
                source { LocalFile { path = "in.json", file_format_type = json, schema { fields { id = int } } } }
                sink { LocalFile { path = "out", file_format_type = json } }
                """);
        Commands.maven(project, "-q", "transform:infer", "-Dfile=people.csv").succeeded();

        assertThat(pipeline("people")).content().contains("born: date", "zip: string");
        assertThat(Commands.maven(
                                project,
                                "transform:import",
                                "-Dfile=job.conf",
                                "transform:validate",
                                "transform:test",
                                "transform:preview",
                                "-Dpipeline=people")
                        .succeeded()
                        .stdout())
                .containsSubsequence(
                        "job.yaml", "No problems in 2 pipelines", "No pipeline tests", "2001-02-03  01234");
    }

    @Test
    void theLockIsUpdatedFrozenOrUsedAlone() throws Exception {
        AtomicReference<String> type = new AtomicReference<>("integer");
        AtomicInteger requests = new AtomicInteger();
        HttpServer gravitino = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        gravitino.createContext("/", exchange -> {
            requests.incrementAndGet();
            byte[] table = """
                    {"code": 0, "table": {"name": "users", "columns": [{"name": "id", "type": "%s"}]}}
                    """.formatted(type.get()).getBytes(UTF_8);
            exchange.sendResponseHeaders(200, table.length);
            exchange.getResponseBody().write(table);
            exchange.close();
        });
        gravitino.start();
        try {
            Projects.create(project);
            Files.writeString(
                    pipeline("users"), """
                    sources:
                      - name: users
                        file: users.csv
                        schema:
                          schema_url: http://127.0.0.1:%d/api/metalakes/m/catalogs/c/schemas/s/tables/users
                    sinks: [{name: out, file: out.csv}]
                    tests: [{name: passes through, given: {users: [[1]]}, expect: {out: [[1]]}}]
                    """.formatted(gravitino.getAddress().getPort()));
            assertThat(Commands.maven(project, "generate-sources", "transform:test")
                            .succeeded()
                            .stdout())
                    .contains("Pipeline tests run: 1, Failures: 0");
            assertThat(requests).as("only generate asks").hasValue(1);
            Path lock = pipeline("users").resolveSibling("schemas.lock.json");
            String locked = Files.readString(lock);

            type.set("long");
            assertThat(Commands.maven(project, "generate-sources", "-Dtransform.frozen")
                            .failed()
                            .stdout())
                    .contains("users.yaml:5", "bigint");
            assertThat(Commands.maven(project, "generate-sources", "transform:explain", "-Dtransform.offline")
                            .succeeded()
                            .stdout())
                    .contains("id  int");
            assertThat(requests).hasValue(2);
            assertThat(lock).hasContent(locked);
        } finally {
            gravitino.stop(0);
        }
    }

    @Test
    void aMissingDriverIsNamedAndAPresentOneServesAPreview() throws Exception {
        Projects.create(project, JDBC, "dev.cannery:cannery-js:" + Commands.VERSION);
        Files.writeString(pipeline("numbers"), """
                params: {factor: {type: int, default: 1}}
                sources:
                  - name: numbers
                    jdbc: {url: "jdbc:sqlite::memory:", query: select 21 as n}
                    schema: {fields: {n: int}}
                transforms:
                  - {name: times, js: {script: "record.n *= params.factor; return record;", compile: false}}
                sinks:
                  - {name: out, jdbc: {url: "jdbc:sqlite:out.db", table: numbers}}
                """);
        String log = Commands.maven(project, "generate-sources").failed().stdout();
        assertThat(log).contains("numbers.yaml:4", "<artifactId>sqlite-jdbc</artifactId>");
        assertThat(project.resolve("target/cannery/pipeline.schema.json"))
                .content()
                .contains("\"jdbc\" : {");

        Matcher hint = Pattern.compile("<version>(.*)</version>").matcher(log);
        assertThat(hint.find()).isTrue();
        Projects.create(
                project, JDBC, "dev.cannery:cannery-js:" + Commands.VERSION, "org.xerial:sqlite-jdbc:" + hint.group(1));
        assertThat(Commands.maven(
                                project, "transform:explain", "transform:preview", "-Dnode=times", "-Dparams.factor=2")
                        .succeeded()
                        .stdout())
                .contains("the script runs on GraalJS, because compile is false", "times: table numbers, 1 row", " 42")
                .doesNotContain("numbers: table numbers");
        assertThat(project.resolve("out.db")).doesNotExist();
    }
}
