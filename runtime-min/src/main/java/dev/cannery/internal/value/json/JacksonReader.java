package dev.cannery.internal.value.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import dev.cannery.api.data.ArrayCell;
import dev.cannery.api.data.BadRowException;
import dev.cannery.api.data.Cell;
import dev.cannery.api.data.JsonCell;
import dev.cannery.api.data.MapCell;
import dev.cannery.api.data.StructCell;
import dev.cannery.api.data.TextCell;
import dev.cannery.api.data.Type;
import dev.cannery.internal.value.NumberSpellings;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The general path: reads one value or row with Jackson, and words every fault. */
public final class JacksonReader {
    static final String TOO_DEEP = "JSON may be nested at most 1,000 deep";

    /** The limits are checked here instead, so that they are the same on both paths. */
    static final JsonFactory FACTORY = JsonFactory.builder()
            .disable(JsonFactory.Feature.CHARSET_DETECTION)
            .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
            .disable(JsonFactory.Feature.FAIL_ON_SYMBOL_HASH_OVERFLOW)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNestingDepth(Integer.MAX_VALUE)
                    .maxNumberLength(Integer.MAX_VALUE)
                    .maxStringLength(Integer.MAX_VALUE)
                    .maxNameLength(Integer.MAX_VALUE)
                    .build())
            .build();

    private final byte[] bytes;
    private final int from;
    private final JsonParser parser;

    private JacksonReader(byte[] bytes, int from, JsonParser parser) {
        this.bytes = bytes;
        this.from = from;
        this.parser = parser;
    }

    static void read(byte[] bytes, int from, int to, JsonLayout layout, Cell into) {
        checkSyntax(bytes, from, to);
        try (JsonParser parser = FACTORY.createParser(bytes, from, to - from)) {
            parser.nextToken();
            new JacksonReader(bytes, from, parser).value(layout, into);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static void read(byte[] bytes, int from, int to, JsonLayout layout, Cell[] into) {
        checkSyntax(bytes, from, to);
        try (JsonParser parser = FACTORY.createParser(bytes, from, to - from)) {
            if (parser.nextToken() != JsonToken.START_OBJECT) {
                throw new BadRowException("expected a JSON object, but found " + describe(parser.currentToken()));
            }
            new JacksonReader(bytes, from, parser).fields(layout, into);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Refuses anything but one JSON value within the limits. */
    public static void checkSyntax(byte[] bytes, int from, int to) {
        try (JsonParser parser = FACTORY.createParser(bytes, from, to - from)) {
            int depth = 0;
            do {
                JsonToken token = parser.nextToken();
                if (token == null) {
                    throw new BadRowException("expected JSON, but there is only white space");
                }
                depth += token.isStructStart() ? 1 : token.isStructEnd() ? -1 : 0;
                if (depth > JsonReader.MAX_DEPTH) {
                    throw new BadRowException(TOO_DEEP);
                }
                NumberSpellings.checkLength(token.isNumeric() ? parser.getTextLength() : 0);
            } while (depth > 0);
            if (parser.nextToken() != null) {
                throw new BadRowException("expected one JSON value, but another follows it");
            }
        } catch (JsonProcessingException e) {
            throw SyntaxFaults.explain(e, bytes, from, to);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String describe(JsonToken token) {
        return switch (token) {
            case START_OBJECT -> "an object";
            case START_ARRAY -> "an array";
            case VALUE_STRING -> "a string";
            case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> "a number";
            case VALUE_NULL -> "null";
            default -> "a boolean";
        };
    }

    private void value(JsonLayout layout, Cell into) throws IOException {
        JsonToken token = parser.currentToken();
        if (token == JsonToken.VALUE_NULL) {
            into.setNull();
        } else if (into instanceof JsonCell json) {
            byte[] text = source();
            JsonStrings.compact(text, 0, text.length, json);
        } else if (token == JsonToken.VALUE_STRING) {
            byte[] text = utf8(parser.getText());
            layout.setString(text, 0, text.length, into);
        } else if (token.isScalarValue()) {
            byte[] text = source();
            layout.setLiteral(text, 0, text.length, into);
        } else if (token == JsonToken.START_ARRAY && into instanceof ArrayCell array) {
            array.setEmpty();
            while (parser.nextToken() != JsonToken.END_ARRAY) {
                value(layout.parts[0], array.add());
            }
        } else if (token == JsonToken.START_OBJECT && into instanceof StructCell struct) {
            fields(layout, layout.begin(struct));
        } else if (token == JsonToken.START_OBJECT && into instanceof MapCell map) {
            entries(layout, map);
        } else {
            String hint = into.type().kind().isNested() ? "" : " (the type json takes any value)";
            throw new BadRowException(
                    "expected " + into.type().nullable() + ", but found " + describe(token) + hint,
                    new String(source(), UTF_8));
        }
    }

    /** A key that matches only loosely waits until the end, since an exact one may follow and take its field. */
    private void fields(JsonLayout layout, Cell[] cells) throws IOException {
        boolean[] seen = new boolean[cells.length];
        List<Waiting> waiting = new ArrayList<>();
        while (parser.nextToken() != JsonToken.END_OBJECT) {
            String key = parser.currentName();
            int field = layout.find(key);
            parser.nextToken();
            if (field == JsonLayout.UNDECLARED) {
                layout.noteUndeclared(key);
                parser.skipChildren();
            } else if (!key.equals(layout.name(field))) {
                waiting.add(new Waiting(key, field, source()));
            } else {
                try {
                    claim(seen, field);
                    value(layout.parts[field], cells[field]);
                } catch (BadRowException e) {
                    throw e.in(key);
                }
            }
        }
        boolean[] exact = seen.clone();
        for (Waiting entry : waiting) {
            int field = entry.field;
            try {
                if (exact[field]) {
                    layout.noteUndeclared(entry.key);
                } else {
                    claim(seen, field);
                    read(entry.value, 0, entry.value.length, layout.parts[field], cells[field]);
                }
            } catch (BadRowException e) {
                throw e.in(layout.name(field));
            }
        }
        for (int field = 0; field < cells.length; field++) {
            try {
                if (!seen[field]) {
                    cells[field].setNull();
                }
            } catch (BadRowException e) {
                throw e.in(layout.name(field));
            }
        }
    }

    private static void claim(boolean[] seen, int field) {
        if (seen[field]) {
            throw JsonLayout.repeatedKey();
        }
        seen[field] = true;
    }

    private void entries(JsonLayout layout, MapCell map) throws IOException {
        map.setEmpty();
        while (parser.nextToken() != JsonToken.END_OBJECT) {
            int entry = map.add();
            byte[] key = utf8(parser.currentName());
            layout.parts[1].setString(key, 0, key.length, map.key(entry));
            parser.nextToken();
            value(layout.parts[0], map.value(entry));
        }
        map.checkKeys();
    }

    /** Passes over the current value, and returns it as it was written. */
    private byte[] source() throws IOException {
        JsonToken token = parser.currentToken();
        if (token.isScalarValue() && token != JsonToken.VALUE_STRING) {
            return parser.getText().getBytes(UTF_8);
        }
        int start = from + (int) parser.currentTokenLocation().getByteOffset();
        parser.finishToken();
        parser.skipChildren();
        return Arrays.copyOfRange(
                bytes, start, from + (int) parser.currentLocation().getByteOffset());
    }

    private static byte[] utf8(String text) {
        TextCell checked = (TextCell) Cell.of(Type.STRING);
        checked.set(text);
        return Arrays.copyOfRange(checked.array(), checked.offset(), checked.offset() + checked.length());
    }

    private static final class Waiting {
        final String key;
        final int field;
        final byte[] value;

        Waiting(String key, int field, byte[] value) {
            this.key = key;
            this.field = field;
            this.value = value;
        }
    }
}
