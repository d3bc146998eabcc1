package dev.cannery.codegen.internal.check.gravitino;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cannery.codegen.internal.Compilation;
import dev.cannery.codegen.internal.check.BuildEnvironment;
import dev.cannery.codegen.internal.check.lock.SchemaLock;
import dev.cannery.codegen.internal.problem.Problem;
import dev.cannery.codegen.internal.problem.Problems;
import dev.cannery.codegen.testing.BuiltPipeline;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The key {@code schema_url}, through the compiler. */
class SchemaUrlTest {
    private static final String TOKEN = "token-4711";
    private static final String COLUMNS = "'columns':[{'name':'id','type':'long unsigned','nullable':false},"
            + "{'name':'age','type':'integer'},{'name':'home','type':{'type':'external','catalogString':'point'}}],"
            + "'indexes':[{'indexType':'PRIMARY_KEY','fieldNames':[['id']]}]";

    @TempDir
    Path folder;

    private StandInServer server;

    @BeforeEach
    void start() throws IOException {
        server = new StandInServer();
        server.serve(COLUMNS);
    }

    @AfterEach
    void stop() {
        server.close();
    }

    private Compilation build(String more, Map<String, String> variables) throws IOException {
        Files.writeString(folder.resolve("load.yaml"), """
                sources:
                  - name: users
                    file: users.csv
                    schema:
                      schema_url: ${gravitino.url}%s
                      auth: {token: '${env.TOKEN}'}
                      %s
                transforms:
                  - {name: adults, filter: record.age >= 18}
                sinks:
                  - {name: out, file: {path: out.jsonl, format: debezium_json}}
                """.formatted(StandInServer.PATH, more));
        BuildEnvironment environment = new BuildEnvironment(
                Map.of("gravitino.url", server.url().replace(StandInServer.PATH, "")), variables, false, false);
        Compilation compilation = BuiltPipeline.compile(folder, environment);
        if (!compilation.problems().hasErrors()) {
            environment.lock(folder).save();
        }
        return compilation;
    }

    private Compilation build() throws IOException {
        return build("override: {home: string}", Map.of("TOKEN", TOKEN));
    }

    @Test
    void theLockAloneGivesTheSameJavaAndNeitherHoldsASecret() throws IOException {
        Map<String, String> java = build().java("pipelines");
        assertThat(server.requests.get(0).getRequestHeaders().getFirst("Authorization"))
                .isEqualTo("Bearer " + TOKEN);
        assertThat(java.toString()).contains("BIGINT_UNSIGNED.notNull()").doesNotContain(TOKEN, "127.0.0.1");
        assertThat(Files.readString(folder.resolve(SchemaLock.FILE_NAME)))
                .contains("Gravitino's lake.db.shop.users", "\"home\": \"unmapped point\"")
                .doesNotContain(TOKEN, "127.0.0.1");

        assertThat(build("override: {home: string}", Map.of()).java("pipelines"))
                .isEqualTo(java);
        assertThat(server.requests).hasSize(1);

        server.handler = com.sun.net.httpserver.HttpExchange::close;
        Compilation away = build();
        assertThat(away.java("pipelines")).isEqualTo(java);
        assertThat(away.problems().of(Problem.Severity.WARNING))
                .singleElement()
                .extracting(Problem::message)
                .asString()
                .contains("cannot reach Gravitino", "using schemas.lock.json");
    }

    @Test
    void aTypeWithoutAnEqualAsksForAnOverride() throws IOException {
        assertThat(build("", Map.of("TOKEN", TOKEN)).problems().report())
                .contains("load.yaml:5:", "'home' is of type point", "override: {home: string}");
    }

    @Test
    void aRetypedColumnFailsAtTheExpressionThatUsesIt() throws IOException {
        build();
        server.serve(COLUMNS.replace("integer", "date"));
        Problems problems = build().problems();
        assertThat(problems.notes()).singleElement().asString().contains("column 'age' changed from int to date");
        assertThat(problems.report()).contains("load.yaml:9:");
    }

    @Test
    void columnsComeFromOnePlace() throws IOException {
        assertThat(build("fields: {id: int}", Map.of()).problems().report()).contains("only one of");
    }
}
