package dev.cannery.ai;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cannery.ai.internal.http.Json;
import dev.cannery.api.Pipeline;
import dev.cannery.api.RunOptions;
import dev.cannery.api.Summary;
import dev.cannery.codegen.testing.BuiltPipeline;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;

/** A pipeline of one transform, named {@code ask}, over rows with an {@code id} and a {@code text}. It runs in this JVM. */
final class Trial {
    final RunOptions options = new RunOptions();
    private final Path folder;
    private final Pipeline pipeline;

    /** In the node's YAML, {@code SERVER} stands for the options that name the server and the model. */
    Trial(Path folder, ScriptedServer server, String node) throws Exception {
        this.folder = folder;
        String yaml = """
                params: {endpoint: "%s", model: small, folder: "%s"}
                sources:
                  - {name: in, file: "${folder}/in.jsonl", schema: {fields: {id: int, text: string}}}
                transforms:
                  - {name: ask, %s}
                sinks:
                  - {name: out, file: "${folder}/out.jsonl"}
                """.formatted(
                server.endpoint(), folder, node.replace("SERVER", "endpoint: '${endpoint}', model: '${model}'"));
        this.pipeline = BuiltPipeline.of(folder, yaml).load();
    }

    static String[] numbers(int count) {
        return IntStream.range(0, count).mapToObj(Integer::toString).toArray(String[]::new);
    }

    Summary run(String... texts) throws IOException {
        List<String> lines = IntStream.range(0, texts.length)
                .mapToObj(
                        id -> Json.object().put("id", id).put("text", texts[id]).toString())
                .toList();
        Files.write(folder.resolve("in.jsonl"), lines);
        return pipeline.run(options);
    }

    List<JsonNode> column(String name) throws IOException {
        return Files.readAllLines(folder.resolve("out.jsonl")).stream()
                .map(line -> Json.parse(line).required(name))
                .toList();
    }

    /** A column's values: text as it is, and anything else as JSON. */
    List<String> values(String name) throws IOException {
        return column(name).stream()
                .map(value -> value.isTextual() ? value.asText() : value.toString())
                .toList();
    }
}
