package dev.cannery.studio.internal.edit;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cannery.codegen.internal.problem.Problem;
import dev.cannery.codegen.internal.problem.Problems;
import dev.cannery.codegen.internal.problem.SourceFile;
import dev.cannery.codegen.internal.read.yaml.Yaml;
import dev.cannery.codegen.internal.read.yaml.YamlParser;
import dev.cannery.codegen.internal.tools.edit.Data;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * YAML values as the page has them: text, null, an array, or {@code {entries: [[key, value], …]}}, since JavaScript
 * would reorder an object's keys. The page may also send {@code {yaml: text}}.
 */
public final class YamlTrees {
    private YamlTrees() {}

    public static @Nullable Object forPage(@Nullable Object value) {
        if (value instanceof Map<?, ?> map) {
            return Map.of(
                    "entries",
                    map.entrySet().stream()
                            .map(entry -> Arrays.asList(entry.getKey(), forPage(entry.getValue())))
                            .toList());
        }
        return value instanceof List<?> list
                ? list.stream().map(YamlTrees::forPage).toList()
                : value;
    }

    public static @Nullable Object fromPage(JsonNode value) {
        if (value.isArray()) {
            return value.valueStream().map(YamlTrees::fromPage).toList();
        } else if (value.has("yaml")) {
            return parse(value.path("yaml").asText());
        } else if (!value.isObject()) {
            return value.textValue();
        }
        Map<String, @Nullable Object> map = new LinkedHashMap<>();
        for (JsonNode entry : value.path("entries")) {
            String key = entry.path(0).asText();
            if (map.containsKey(key)) {
                throw new RefusedRequest(RefusedRequest.BAD_REQUEST, "the key '" + key + "' is repeated");
            }
            map.put(key, fromPage(entry.path(1)));
        }
        return map;
    }

    private static @Nullable Object parse(String text) {
        Problems problems = new Problems();
        Optional<Yaml> node = YamlParser.parse(new SourceFile(Path.of(""), text), problems);
        if (problems.hasErrors()) {
            throw new RefusedRequest(
                    RefusedRequest.BAD_REQUEST,
                    problems.of(Problem.Severity.ERROR).get(0).message());
        }
        return node.map(Data::of).orElse(null);
    }
}
