package dev.cannery.ai;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cannery.ai.ScriptedServer.Reply;
import dev.cannery.ai.internal.plan.ChunkFactory;
import dev.cannery.ai.internal.plan.ClassifyFactory;
import dev.cannery.ai.internal.plan.EmbedFactory;
import dev.cannery.ai.internal.plan.LlmFactory;
import dev.cannery.api.plan.Example;
import dev.cannery.api.plan.Factory;
import dev.cannery.codegen.testing.BuiltPipeline;
import dev.cannery.testkit.TransformTest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;

/** The examples, the classify sample, and what a whole process shows its user. */
class PipelinesTest extends ServerTestBase {
    private static final String SENSITIVE = """
            -- pipeline.yaml --
            sources: [{name: in, file: in.csv, schema: {fields: {text: string}, sensitive: [text]}}]
            transforms: [{name: ask, classify: {endpoint: "ENDPOINT", model: m, labels: [a, b], fields: [text]}}]
            sinks: [{name: out, file: out.csv}]
            -- in.csv --
            text
            Ada Lovelace
            -- log --
            column 'text' is sensitive, and its values will be sent to the endpoint
            -- exit --
            1
            -- stderr --
            !Lovelace
            """;

    @Test
    void theExamplesAreTrue() {
        server.script = request -> request.message(0).contains("billing")
                ? Reply.label("billing", "It is about a charge.", 0.95, false)
                : Reply.saying("{\"answer\": 12}");
        for (Factory<?> factory :
                List.of(new LlmFactory(), new ClassifyFactory(), new EmbedFactory(), new ChunkFactory())) {
            Example example = factory.options().getAnnotation(Example.class);
            TransformTest.of(example.yaml().replace("http://127.0.0.1:11434/v1", server.endpoint()))
                    .input(example.fields(), example.in())
                    .run()
                    .assertRows(example.out());
        }
    }

    @Test
    void theSampleSortsTickets() throws Exception {
        server.script = request -> request.message(1).contains("charged")
                ? Reply.label("billing", "A charge.", 0.9, false)
                : Reply.label("other", "Unclear.", 0.4, true);
        Path sample = Path.of("../../samples/classify");
        Files.copy(sample.resolve("tickets.csv"), folder.resolve("tickets.csv"));
        BuiltPipeline.Result result = BuiltPipeline.of(
                        folder, Files.readString(sample.resolve("src/main/pipelines/tickets.yaml")))
                .run("--endpoint", server.endpoint());

        assertThat(result.exit()).as(result.stderr()).isZero();
        assertThat(Files.readAllLines(folder.resolve("out/sorted.csv")))
                .hasSize(2)
                .last()
                .asString()
                .startsWith("1,")
                .endsWith(",billing,0.9,A charge.,false");
        assertThat(Files.readAllLines(folder.resolve("out/review.csv"))).hasSize(5);
        assertThat(server.requests)
                .hasSize(5)
                .noneMatch(request -> request.body().toString().contains("@example.com"));
    }

    @Test
    void noMessageShowsASensitiveValue() throws Exception {
        server.replies(Reply.error(422, null, "Cannot parse 'Lovelace'"));
        check("sensitive-in-an-error", SENSITIVE + "answered 422\n");
        server.replies(Reply.label("Lovelace", "why", 1, false));
        check("sensitive-in-an-answer", SENSITIVE + "expected one of the labels a, b\n");
    }

    @Test
    void noMessageShowsTheKey() throws Exception {
        server.script = request -> Reply.error(401, "invalid_api_key", "Incorrect: " + request.authorization());
        check("wrong-key", """
                -- pipeline.yaml --
                sources: [{name: in, file: in.csv, schema: {fields: {text: string}}}]
                transforms: [{name: ask, embed: {endpoint: "ENDPOINT", model: m, api_key: "${env.KEY}", fields: {v: text}}}]
                sinks: [{name: out, file: out.csv}]
                -- in.csv --
                text
                a
                -- env --
                KEY=made-up-key
                -- exit --
                1
                -- stderr --
                Incorrect: Bearer
                !made-up-key
                """);
    }

    @Test
    void anOldRowNeverCallsTheModel() throws Exception {
        server.script = request -> request.body().has("input")
                ? Reply.vectors(request.inputs())
                : Reply.answer(request.text().toUpperCase(Locale.ROOT));
        check("changes", """
                -- pipeline.yaml --
                sources:
                  - name: in
                    file: {path: in.json, format: debezium_json}
                    schema: {fields: {id: int, text: string}, primary_key: [id]}
                transforms:
                  - name: ask
                    chunk: {field: text, size: 4}
                    llm: {endpoint: "ENDPOINT", model: m, prompt: p, fields: [text], type: string not null}
                    embed: {endpoint: "ENDPOINT", model: m, fields: {v: text}}
                sinks: [{name: out, file: {path: "-", format: debezium_json}}]
                -- in.json --
                {"before":{"id":1,"text":"old end"},"after":{"id":1,"text":"new"},"op":"u"}
                {"before":{"id":2,"text":"old"},"after":null,"op":"d"}
                -- stdout --
                {"before":{"id":1,"text":"end","chunk_index":1,"answer":null,"v":null},"after":null,"op":"d"}
                {"before":{"id":1,"text":"old ","chunk_index":0,"answer":null,"v":null},\
                "after":{"id":1,"text":"new","chunk_index":0,"answer":"NEW","v":[3,0.1]},"op":"u"}
                {"before":{"id":2,"text":"old","chunk_index":0,"answer":null,"v":null},"after":null,"op":"d"}
                """);
        // A case runs with the optimiser's rules off and on, so each request comes twice.
        assertThat(server.requests.stream().map(request -> request.body()).distinct())
                .hasSize(2);
    }

    @Test
    void tablesShareTheirAnswers() throws Exception {
        server.script = request -> Reply.vectors(request.inputs());
        check("tables", """
                -- pipeline.yaml --
                sources:
                  - {name: one, file: in.csv, schema: {fields: {text: string}}}
                  - {name: two, file: in.csv, schema: {fields: {text: string}}}
                transforms: [{name: ask, embed: {endpoint: "ENDPOINT", model: m, fields: {v: text}, max_requests: 1}}]
                sinks: [{name: out, file: "${table}.jsonl"}]
                -- in.csv --
                text
                ab
                -- args --
                --state=state
                -- expected/one.jsonl --
                {"text":"ab","v":[2,0.1]}
                -- expected/two.jsonl --
                {"text":"ab","v":[2,0.1]}
                """);
    }
}
