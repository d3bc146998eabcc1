package dev.cannery.internal.format.change;

import dev.cannery.internal.value.json.JsonNode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the schema in a Debezium message says of one value. Without a schema, it says nothing. */
record DebeziumField(@Nullable JsonNode description) {
    /** The row of a message, whose members are the columns. */
    static DebeziumField rowOf(JsonNode message) {
        DebeziumField envelope = new DebeziumField(message.find("schema"));
        DebeziumField after = envelope.member("after");
        return after.isKnown() ? after : envelope.member("before");
    }

    boolean isKnown() {
        return description != null;
    }

    DebeziumField member(String key) {
        JsonNode fields = find("fields");
        for (JsonNode field : fields == null ? List.<JsonNode>of() : fields.children()) {
            JsonNode name = field.find("field");
            if (name != null && name.text().equals(key)) {
                return new DebeziumField(field);
            }
        }
        return new DebeziumField(null);
    }

    DebeziumField element() {
        return new DebeziumField(find("items"));
    }

    /** The last part of the logical type's name, such as {@code MicroTimestamp}; or the empty string. */
    String logicalType() {
        JsonNode name = find("name");
        return name == null ? "" : name.text().substring(name.text().lastIndexOf('.') + 1);
    }

    @Nullable
    JsonNode scale() {
        return find("parameters", "scale");
    }

    boolean hasDefault(JsonNode value) {
        JsonNode fallback = find("default");
        return fallback != null && fallback.text().equals(value.text());
    }

    private @Nullable JsonNode find(String... keys) {
        return description == null ? null : description.find(keys);
    }
}
