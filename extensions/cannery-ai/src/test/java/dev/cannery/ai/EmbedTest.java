package dev.cannery.ai;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cannery.ai.ScriptedServer.Reply;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class EmbedTest extends ServerTestBase {
    @Test
    void textsGoInBatchesAndOnceEach() throws Exception {
        server.script = request -> Reply.vectors(request.inputs());
        Trial trial = trial("embed: {SERVER, fields: {vector: text}, batch_size: 3, concurrency: 1}");
        trial.run("a", "bb", null, "a", " ", "ccc", "dddd");

        assertThat(trial.values("vector"))
                .containsExactly("[1,0.1]", "[2,0.1]", "null", "[1,0.1]", "null", "[3,0.1]", "[4,0.1]");
        assertThat(server.requests)
                .extracting(ScriptedServer.Request::inputs)
                .containsExactly(List.of("a", "bb", "ccc"), List.of("dddd"));
        assertThat(server.requests.get(0).target()).isEqualTo("POST /v1/embeddings");
    }

    @Test
    void onlyTheTextAtFaultMakesABadRow() throws Exception {
        server.script = request -> {
            if (request.inputs().contains("5")) {
                return Reply.error(400, null, "This model's maximum context length is 8192 tokens");
            }
            return Reply.vectors(
                    request.inputs().stream().filter(text -> !text.equals("2")).toList());
        };
        Trial trial = trial("on_error: skip, embed: {SERVER, fields: {vector: text}, retries: 0}");
        trial.run(Trial.numbers(8));
        assertThat(trial.values("text")).containsExactly("0", "1", "3", "4", "6", "7");
    }

    @Test
    void theModelInTheJarPutsRelatedTextsCloserAndReadsToTheEnd() throws Exception {
        String filler = "The committee met on Tuesday to go over the minutes. ".repeat(15);
        Trial trial = trial("embed: {fields: {vector: text}}");
        trial.run(
                "The cat sleeps on the sofa.",
                "A kitten is napping on the couch.",
                "Interest rates rose last quarter.",
                filler + "Cats and kittens purr when they doze. ".repeat(15),
                filler + "Banks raised their lending rates. ".repeat(15),
                null,
                "\u0001");
        List<JsonNode> vectors = trial.column("vector");

        for (JsonNode vector : vectors.subList(0, 5)) {
            assertThat(vector).hasSize(384);
            assertThat(dot(vector, vector)).isBetween(0.999, 1.001);
        }
        assertThat(dot(vectors.get(0), vectors.get(1))).isGreaterThan(dot(vectors.get(0), vectors.get(2)) + 0.3);
        assertThat(dot(vectors.get(3), vectors.get(0))).isGreaterThan(dot(vectors.get(4), vectors.get(0)) + 0.1);
        assertThat(dot(vectors.get(4), vectors.get(2))).isGreaterThan(dot(vectors.get(3), vectors.get(2)) + 0.1);
        assertThat(vectors.subList(5, 7)).allMatch(JsonNode::isNull);
        assertThat(System.getProperty("ai.djl.offline")).isEqualTo("true");
    }

    private static double dot(JsonNode one, JsonNode other) {
        return IntStream.range(0, one.size())
                .mapToDouble(i -> one.get(i).asDouble() * other.get(i).asDouble())
                .sum();
    }
}
