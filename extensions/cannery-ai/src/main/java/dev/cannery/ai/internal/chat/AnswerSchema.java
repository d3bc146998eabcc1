package dev.cannery.ai.internal.chat;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.cannery.ai.internal.http.Json;
import dev.cannery.api.data.Column;
import dev.cannery.api.data.Type;

/**
 * A type as JSON Schema, in the subset that strict structured output takes on every server. What that cannot say, such
 * as a length or a scale, goes into a description and is checked when the answer arrives.
 */
public final class AnswerSchema {
    private AnswerSchema() {}

    static ObjectNode of(Question question) {
        ObjectNode schema = of(question.form());
        if (!question.labels().isEmpty()) {
            ArrayNode labels = ((ObjectNode) schema.path("properties").path(Question.ANSWER)).putArray("enum");
            question.labels().keySet().forEach(labels::add);
        }
        return schema;
    }

    /** The schema of a type, or an {@link IllegalArgumentException} if a model cannot be held to it. */
    public static ObjectNode of(Type type) {
        return switch (type.kind()) {
            case BOOLEAN -> named("boolean", type);
            case FLOAT, DOUBLE -> named("number", type);
            case INTEGER -> described("integer", type, "Fits the SQL type " + type.nullable());
            case DECIMAL -> described("number", type, "Fits the SQL type " + type.nullable());
            case STRING ->
                type.length() == 0
                        ? named("string", type)
                        : described("string", type, "At most " + type.length() + " characters");
            case DATE -> described("string", type, "A date, as YYYY-MM-DD");
            case TIME -> described("string", type, "A time of day, as hh:mm:ss");
            case TIMESTAMP -> described("string", type, "A local time, as YYYY-MM-DDThh:mm:ss, with no zone");
            case TIMESTAMP_TZ -> described("string", type, "An instant, as YYYY-MM-DDThh:mm:ss and Z or an offset");
            case ARRAY -> named("array", type).set("items", of(type.element()));
            case STRUCT -> struct(type);
            case BYTES, MAP, JSON ->
                throw new IllegalArgumentException("a model's answer cannot hold " + type.nullable());
        };
    }

    private static ObjectNode struct(Type type) {
        ObjectNode schema = named("object", type);
        ObjectNode properties = schema.putObject("properties");
        ArrayNode required = schema.putArray("required");
        for (Column field : type.fields()) {
            properties.set(field.name(), of(field.type()));
            required.add(field.name());
        }
        return schema.put("additionalProperties", false);
    }

    private static ObjectNode described(String name, Type type, String description) {
        return named(name, type).put("description", description);
    }

    private static ObjectNode named(String name, Type type) {
        ObjectNode schema = Json.object();
        if (type.isNullable()) {
            schema.putArray("type").add(name).add("null");
        } else {
            schema.put("type", name);
        }
        return schema;
    }
}
