package dev.cannery.it;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.schema.CoreSchema;

/** Checks YAML against a JSON Schema, with a validator that is not ours and that fetches nothing. */
final class Schemas {
    static final SchemaRegistry REGISTRY = SchemaRegistry.withDefaultDialect(
            SpecificationVersion.DRAFT_7,
            registry -> registry.schemaLoader(loader -> loader.fetchRemoteResources(false)));

    private Schemas() {}

    static void assertFits(Path pipeline, Path schemaFile) throws IOException {
        Schema schema = REGISTRY.getSchema(Files.readString(schemaFile));
        assertThat(errors(schema, Files.readString(pipeline))).isEmpty();
    }

    static List<String> errors(Schema schema, String yaml) {
        Object data = new Load(LoadSettings.builder()
                        .setSchema(new CoreSchema())
                        .setMaxAliasesForCollections(1000)
                        .build())
                .loadFromString(yaml);
        return schema.validate((JsonNode) new ObjectMapper().valueToTree(withTextKeys(data))).stream()
                .map(Object::toString)
                .toList();
    }

    private static Object withTextKeys(Object data) {
        if (data instanceof Map<?, ?> map) {
            Map<String, Object> copy = new LinkedHashMap<>();
            map.forEach((key, value) -> copy.put(String.valueOf(key), withTextKeys(value)));
            return copy;
        }
        return data instanceof List<?> list
                ? list.stream().map(Schemas::withTextKeys).toList()
                : data;
    }
}
