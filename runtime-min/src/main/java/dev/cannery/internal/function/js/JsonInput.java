package dev.cannery.internal.function.js;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import dev.cannery.api.data.BadRowException;
import dev.cannery.api.data.Type;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Reads JSON text as a script's values. */
final class JsonInput {
    private static final JsonFactory FACTORY = JsonFactory.builder()
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxStringLength(Integer.MAX_VALUE)
                    .maxNameLength(Integer.MAX_VALUE)
                    .maxNumberLength(Integer.MAX_VALUE)
                    .build())
            .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
            .build();

    private final String text;
    private final JsonParser parser;
    private final boolean bigInts;
    private final @Nullable Originals originals;

    private JsonInput(String text, JsonParser parser, boolean bigInts, @Nullable Originals originals) {
        this.text = text;
        this.parser = parser;
        this.bigInts = bigInts;
        this.originals = originals;
    }

    /** With {@code bigInts}, as a column arrives; without, as {@code JSON.parse} reads. */
    static @Nullable Object read(String text, boolean bigInts) {
        return read(text, bigInts, null);
    }

    /** Also tells {@code originals} how each value was written. */
    static @Nullable Object read(String text, boolean bigInts, @Nullable Originals originals) {
        try (JsonParser parser = FACTORY.createParser(text.toCharArray())) {
            if (parser.nextToken() != null) {
                Object value = new JsonInput(text, parser, bigInts, originals).value();
                if (parser.nextToken() == null) {
                    return value;
                }
            }
            throw invalid();
        } catch (IOException e) {
            throw invalid();
        }
    }

    private static BadRowException invalid() {
        return new BadRowException(Errors.reason("SyntaxError"), "Invalid JSON");
    }

    private @Nullable Object value() throws IOException {
        int start = originals == null ? 0 : (int) parser.currentTokenLocation().getCharOffset();
        JsonToken token = parser.currentToken();
        Object value =
                switch (token) {
                    case START_ARRAY -> array();
                    case START_OBJECT -> object();
                    case VALUE_NUMBER_INT ->
                        bigInts && parser.getTextLength() > 15 ? Views.integer(parser.getBigIntegerValue()) : number();
                    case VALUE_NUMBER_FLOAT -> number();
                    case VALUE_TRUE, VALUE_FALSE -> parser.getBooleanValue();
                    case VALUE_STRING -> parser.getText();
                    default -> null;
                };
        if (originals != null && originals.wants(value)) {
            String written = token.isNumeric()
                    ? parser.getText()
                    : text.substring(start, (int) parser.currentLocation().getCharOffset());
            originals.add(value, written, Type.JSON);
        }
        return value;
    }

    private Object number() throws IOException {
        return Double.parseDouble(parser.getText());
    }

    private JsArray array() throws IOException {
        JsArray array = new JsArray();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
            array.elements.add(originals == null ? value() : part(Integer.toString(array.elements.size())));
        }
        return array;
    }

    private JsObject object() throws IOException {
        JsObject object = new JsObject();
        for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
            parser.nextToken();
            object.put(key, part(key));
        }
        return object;
    }

    private @Nullable Object part(String key) throws IOException {
        if (originals == null) {
            return value();
        }
        originals.enter(key);
        Object value = value();
        originals.leave();
        return value;
    }
}
