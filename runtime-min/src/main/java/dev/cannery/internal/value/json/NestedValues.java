package dev.cannery.internal.value.json;

import dev.cannery.api.codec.ValueParser;
import dev.cannery.api.data.Cell;
import dev.cannery.api.data.Type;
import dev.cannery.internal.value.TextParser;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The one way from code that handles columns of any type to the reading of JSON. It is called only for a nested or
 * {@code json} column, so a jar whose columns are all scalar needs neither this class nor what it names.
 */
public final class NestedValues {
    private NestedValues() {}

    /** A parser for text that holds a value of a nested type, whose scalars the given parser reads. */
    public static TextParser parser(Type type, TextParser scalars) {
        return scalars.withNested(new ValueParser() {
            /** Made late, since the reader has a parser like this one for JSON inside a string. */
            private @Nullable JsonReader reader;

            @Override
            public void parse(byte[] bytes, int from, int to, Cell into) {
                if (reader == null) {
                    reader = new JsonReader(type, scalars);
                }
                reader.read(bytes, from, to, into);
            }
        });
    }

    /** Whether two values are equal as JSON, whatever the order of their keys and the spelling of their numbers. */
    public static boolean areEqual(Cell one, Cell other) {
        return meaning(JsonNode.parse(JsonValues.format(one)))
                .equals(meaning(JsonNode.parse(JsonValues.format(other))));
    }

    private static Object meaning(JsonNode node) {
        if (node.isObject()) {
            Map<String, Object> members = new HashMap<>();
            node.children().forEach(member -> members.put(member.key(), meaning(member)));
            return members;
        } else if (node.isArray()) {
            return node.children().stream().map(NestedValues::meaning).toList();
        } else if (node.isNumber()) {
            return new BigDecimal(node.text()).stripTrailingZeros();
        }
        return node.isString() ? '"' + node.text() : node.toString();
    }
}
