package dev.cannery.codegen.internal.check.cel;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.cannery.api.data.BadRowException;
import dev.cannery.api.data.Row;
import dev.cannery.api.data.Schema;
import dev.cannery.codegen.internal.emit.tree.Steps;
import dev.cannery.codegen.internal.plan.tree.Expression;
import dev.cannery.internal.function.DynamicType;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** Runs CEL's conformance cases, from the JSON Lines file that {@code -Dcel.conformance} names, as generated code. */
@EnabledIfSystemProperty(named = "cel.conformance", matches = ".+")
class ConformanceTest {
    @Test
    void everyCaseGivesItsValueOrItsError(@TempDir Path folder) throws Exception {
        Row row = new Row(Schema.of());
        Steps steps = new Steps(row, folder);
        Map<Integer, JsonNode> compiled = new LinkedHashMap<>();
        List<String> wrong = new ArrayList<>();
        List<String> lines = Files.readAllLines(Path.of(System.getProperty("cel.conformance")));
        ObjectMapper mapper = new ObjectMapper();
        for (String line : lines) {
            JsonNode test = mapper.readTree(line);
            List<String> problems = new ArrayList<>();
            Optional<Expression> value = Cel.lower(
                    test.get("expr").asText(), FakeScope.of(row.schema(), problems), (lowered, origins) -> lowered);
            if (value.isPresent()) {
                compiled.put(steps.add(value.get()), test);
            } else if (!test.has("error")) {
                wrong.add(line + " was refused: " + problems);
            }
        }
        steps.compile();
        compiled.forEach((step, test) -> {
            Object result = steps.run(step).get(0);
            if (test.has("error") ? !(result instanceof BadRowException) : !matches(test.get("value"), result)) {
                wrong.add(test + " gave " + result);
            }
        });
        System.out.println(
                lines.size() + " conformance cases: " + compiled.size() + " ran, and the build refused the rest");
        assertThat(compiled).isNotEmpty();
        assertThat(wrong).as(String.join("\n", wrong)).isEmpty();
    }

    private static boolean matches(JsonNode expected, Object actual) {
        String kind = expected.fieldNames().next();
        JsonNode value = expected.get(kind);
        return switch (kind) {
            case "null" -> actual == null;
            case "bool" -> Boolean.valueOf(value.asBoolean()).equals(actual);
            case "int" -> Long.valueOf(value.asText()).equals(actual);
            case "uint" -> new BigInteger(value.asText()).equals(actual);
            case "double" ->
                Double.valueOf(value.asText().replace("inf", "Infinity").replace("nan", "NaN"))
                        .equals(actual);
            case "string" -> value.asText().equals(actual);
            case "bytes" ->
                actual instanceof byte[] bytes
                        && Arrays.equals(bytes, Base64.getDecoder().decode(value.asText()));
            case "type" -> actual instanceof DynamicType type && type.toString().equals(value.asText());
            case "list" ->
                actual instanceof List<?> list
                        && list.size() == value.size()
                        && IntStream.range(0, list.size()).allMatch(i -> matches(value.get(i), list.get(i)));
            case "map" ->
                actual instanceof Map<?, ?> map
                        && map.size() == value.size()
                        && value.valueStream().allMatch(pair -> map.entrySet().stream()
                                .anyMatch(entry -> matches(pair.get(0), entry.getKey())
                                        && matches(pair.get(1), entry.getValue())));
            default -> throw new IllegalArgumentException(kind);
        };
    }
}
