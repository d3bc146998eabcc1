package dev.cannery.internal.fuzz;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import dev.cannery.api.data.Column;
import dev.cannery.api.data.Kind;
import dev.cannery.api.data.Schema;
import dev.cannery.api.data.Type;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** What a JSON record means, by Jackson's tokens and the JDK. */
final class JacksonOracle {
    private static final JsonFactory JSON = new JsonFactory();

    private JacksonOracle() {}

    static List<Object> row(Schema schema, String record) throws IOException {
        try (JsonParser parser = JSON.createParser(record)) {
            return parser.nextToken() == JsonToken.START_OBJECT
                            && value(parser, Type.struct(schema.columns())) instanceof Map<?, ?> row
                            && parser.nextToken() == null
                    ? new ArrayList<>(row.values())
                    : List.of(Oracle.BAD);
        } catch (JsonProcessingException e) {
            return List.of(Oracle.BAD);
        }
    }

    private static Object value(JsonParser parser, Type type) throws IOException {
        JsonToken token = parser.currentToken();
        if (token == JsonToken.VALUE_NULL) {
            return Oracle.ofNull(type);
        } else if (token == JsonToken.START_OBJECT && type.kind() == Kind.STRUCT) {
            return struct(parser, type);
        } else if (token == JsonToken.START_ARRAY && type.kind() == Kind.ARRAY) {
            List<Object> elements = new ArrayList<>();
            while (parser.nextToken() != JsonToken.END_ARRAY) {
                elements.add(value(parser, type.element()));
            }
            return elements.contains(Oracle.BAD) ? Oracle.BAD : elements;
        } else if (token.isStructStart()) {
            parser.skipChildren();
            return Oracle.BAD;
        }
        // Half a surrogate pair is valid JSON, but no text.
        return StandardCharsets.UTF_8.newEncoder().canEncode(parser.getText())
                ? Oracle.meaning(type, parser.getText())
                : Oracle.BAD;
    }

    private static Object struct(JsonParser parser, Type type) throws IOException {
        Map<String, Object> fields = new LinkedHashMap<>();
        type.fields().forEach(field -> fields.put(field.name(), Oracle.ofNull(field.type())));
        Set<Column> seen = new HashSet<>();
        boolean repeated = false;
        while (parser.nextToken() != JsonToken.END_OBJECT) {
            String key = parser.currentName().strip();
            parser.nextToken();
            Optional<Column> field = type.fields().stream()
                    .filter(column -> column.name().equalsIgnoreCase(key))
                    .findFirst();
            if (field.isPresent()) {
                repeated |= !seen.add(field.get());
                fields.put(field.get().name(), value(parser, field.get().type()));
            } else {
                parser.skipChildren();
            }
        }
        return repeated || fields.containsValue(Oracle.BAD) ? Oracle.BAD : fields;
    }
}
