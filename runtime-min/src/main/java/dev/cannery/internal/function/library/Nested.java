package dev.cannery.internal.function.library;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.cannery.api.data.ArrayCell;
import dev.cannery.api.data.BadRowException;
import dev.cannery.api.data.Cell;
import dev.cannery.api.data.JsonCell;
import dev.cannery.api.data.Kind;
import dev.cannery.api.data.SliceCell;
import dev.cannery.api.data.TextCell;
import dev.cannery.api.data.Type;
import dev.cannery.api.function.NamedFunction;
import dev.cannery.api.plan.Doc;
import dev.cannery.internal.function.CodePoints;
import dev.cannery.internal.function.Comparisons;
import dev.cannery.internal.function.Once;
import dev.cannery.internal.function.Scratch;
import dev.cannery.internal.function.TypeRule;
import dev.cannery.internal.function.TypeRule.CallSite;
import dev.cannery.internal.function.jsonpath.JsonPath;
import dev.cannery.internal.value.json.JsonCursor;
import dev.cannery.internal.value.json.JsonNode;
import dev.cannery.internal.value.json.JsonValues;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Looks into arrays and JSON. */
@Doc("Arrays and JSON")
public final class Nested {
    /** A path for any thread, as a {@link JsonPath} serves only one. */
    public record Path(ThreadLocal<JsonPath> query) {}

    private Nested() {}

    @NamedFunction(name = "array_max", doc = "The greatest element that is not null, or else null.")
    @Examples({"ARRAY_MAX(ARRAY(1, NULL, 3)) => 3", "ARRAY_MAX(SPLIT('', ',')) => null"})
    @TypeRule("elementType")
    public static void arrayMax(ArrayCell array, @Nullable Cell result) {
        extreme(array, 1, requireNonNull(result));
    }

    @NamedFunction(name = "array_min", doc = "The least element that is not null, or else null.")
    @Examples("ARRAY_MIN(ARRAY('b', 'a')) => 'a'")
    @TypeRule("elementType")
    public static void arrayMin(ArrayCell array, @Nullable Cell result) {
        extreme(array, -1, requireNonNull(result));
    }

    static Type elementType(CallSite call) {
        Type element = call.type(0).kind() == Kind.ARRAY ? call.type(0).element() : Type.JSON;
        if (element.kind().isNested() && element.kind() != Kind.JSON) {
            throw call.mistake(
                    0, "values of " + element.nullable() + " have no order", "use an array of numbers, texts or times");
        }
        return element;
    }

    private static void extreme(ArrayCell array, int direction, Cell result) {
        result.clear();
        for (int i = 0; i < array.size(); i++) {
            Cell element = array.get(i);
            if (!element.isNull() && (result.isNull() || Comparisons.cells(element, result) * direction > 0)) {
                result.viewOf(element);
            }
        }
    }

    @Once
    public static Path path(String text) {
        try {
            ThreadLocal<JsonPath> query = ThreadLocal.withInitial(() -> JsonPath.parse(text));
            query.get();
            return new Path(query);
        } catch (JsonPath.SyntaxException e) {
            throw new BadRowException("expected a JSON path such as $.a[0] (" + e.getMessage() + ")", text);
        }
    }

    @NamedFunction(
            name = "get_json_object",
            doc =
                    "What an RFC 9535 path finds in JSON text or a nested value: a string as it is, anything else as JSON, and nothing as null. A path with a wildcard gives a JSON array.")
    @Examples({
        "GET_JSON_OBJECT('{\"a\": [1.50, \"x\"]}', '$.a[0]') => '1.50'",
        "GET_JSON_OBJECT('[{\"n\": 1}, {\"n\": 2}]', '$[*].n') => '[1,2]'",
        "GET_JSON_OBJECT('{}', '$.a') => null"
    })
    public static void getJsonObject(
            Cell json, Path path, @Nullable TextCell result, @Scratch(shared = true) JsonCursor cursor) {
        JsonPath query = path.query().get();
        boolean isJson = json instanceof TextCell || json instanceof JsonCell;
        if (!isJson || !query.seek((SliceCell) json, cursor) || !cursor.text(requireNonNull(result))) {
            requireNonNull(result).set(select(json, query));
        }
    }

    private static @Nullable String select(Cell json, JsonPath query) {
        JsonNode root = json instanceof TextCell text
                ? JsonNode.parse(text.array(), text.offset(), CodePoints.end(text))
                : JsonNode.parse(JsonValues.format(json));
        List<JsonNode> found = query.select(root);
        if (found.isEmpty() || (query.isSingular() && found.get(0).isNull())) {
            return null;
        } else if (query.isSingular()) {
            return found.get(0).isString() ? found.get(0).text() : found.get(0).toString();
        }
        return found.stream().map(JsonNode::toString).collect(joining(",", "[", "]"));
    }
}
