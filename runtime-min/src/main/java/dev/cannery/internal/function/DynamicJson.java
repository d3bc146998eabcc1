package dev.cannery.internal.function;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import dev.cannery.api.data.BadRowException;
import dev.cannery.api.data.JsonCell;
import dev.cannery.internal.value.json.JsonValues;
import java.io.IOException;
import java.nio.CharBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns JSON text into {@linkplain Values dynamic values}, and back. */
public final class DynamicJson {
    /** Readers have held the text to their limits already. */
    private static final JsonFactory FACTORY = JsonFactory.builder()
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxStringLength(Integer.MAX_VALUE)
                    .maxNameLength(Integer.MAX_VALUE)
                    .build())
            .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
            .build();

    private DynamicJson() {}

    /** The value of a cell that is not null. */
    public static Object read(JsonCell cell) {
        byte first = cell.array()[cell.offset()];
        if (first == 't' || first == 'f') {
            return first == 't';
        } else if (first != '{' && first != '[') { // A parser takes longer to make than a scalar to read.
            int quotes = first == '"' ? 1 : 0;
            String text = new String(cell.array(), cell.offset() + quotes, cell.length() - 2 * quotes, UTF_8);
            if (first != '"') {
                return new JsonNumber(text, text.indexOf('.') < 0 && text.indexOf('e') < 0 && text.indexOf('E') < 0);
            } else if (text.indexOf('\\') < 0) {
                return text;
            }
        }
        return parse(cell);
    }

    private static Object parse(JsonCell cell) {
        try (JsonParser parser = FACTORY.createParser(cell.array(), cell.offset(), cell.length())) {
            parser.nextToken();
            return requireNonNull(read(parser));
        } catch (IOException e) {
            throw new BadRowException("expected JSON", cell.get());
        }
    }

    private static @Nullable Object read(JsonParser parser) throws IOException {
        JsonToken token = parser.currentToken();
        if (token == JsonToken.START_ARRAY) {
            List<@Nullable Object> list = new ArrayList<>();
            while (parser.nextToken() != JsonToken.END_ARRAY) {
                list.add(read(parser));
            }
            return list;
        } else if (token == JsonToken.START_OBJECT) {
            Map<String, @Nullable Object> map = new LinkedHashMap<>();
            for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
                parser.nextToken();
                map.put(name, read(parser));
            }
            return map;
        } else if (token.isNumeric()) {
            return new JsonNumber(parser.getText(), token == JsonToken.VALUE_NUMBER_INT);
        } else if (token.isBoolean()) {
            return parser.getBooleanValue();
        }
        return token == JsonToken.VALUE_NULL ? null : parser.getText();
    }

    public static String write(@Nullable Object value) {
        return JsonValues.format(value, (part, depth) -> {
            if (part == null || part instanceof List || part instanceof Map) {
                return part;
            } else if (part instanceof Duration) {
                throw new BadRowException("a column cannot hold a duration; take a number from it with getSeconds()");
            }
            boolean bare = part instanceof Double number
                    ? Double.isFinite(number)
                    : part instanceof Number || part instanceof Boolean;
            return bare ? CharBuffer.wrap(Conversions.text(part)) : Conversions.text(part);
        });
    }
}
