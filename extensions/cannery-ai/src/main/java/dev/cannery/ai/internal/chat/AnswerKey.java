package dev.cannery.ai.internal.chat;

import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.util.RawValue;
import dev.cannery.api.data.Kind;
import dev.cannery.api.data.Row;
import dev.cannery.api.data.Type;
import java.io.IOException;
import java.time.temporal.Temporal;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The text by whose digest a row's answer is kept under {@code --state}: its values as Jackson writes their Java forms.
 * It is a stored format. If it changed, every answer would be paid for again.
 */
final class AnswerKey {
    private static final JsonMapper MAPPER = JsonMapper.builder()
            .enable(StreamWriteFeature.WRITE_BIGDECIMAL_AS_PLAIN)
            .build();

    private AnswerKey() {}

    static String of(Row row) throws IOException {
        return MAPPER.writeValueAsString(plain(Type.struct(row.schema().columns()), row.values()));
    }

    private static @Nullable Object plain(Type type, @Nullable Object value) {
        if (value instanceof Map<?, ?> map) {
            Map<Object, @Nullable Object> members = new LinkedHashMap<>();
            map.forEach((key, member) -> members.put(
                    key instanceof byte[] bytes ? Base64.getEncoder().encodeToString(bytes) : key.toString(),
                    plain(
                            type.kind() == Kind.MAP
                                    ? type.value()
                                    : type.fields().get(members.size()).type(),
                            member)));
            return members;
        } else if (value instanceof List<?> list) {
            return list.stream().map(element -> plain(type.element(), element)).toList();
        } else if (value instanceof Double number && type.kind() == Kind.FLOAT) {
            return number.floatValue();
        } else if (value instanceof String json && type.kind() == Kind.JSON) {
            return new RawValue(json);
        }
        return value instanceof Temporal ? value.toString() : value;
    }
}
