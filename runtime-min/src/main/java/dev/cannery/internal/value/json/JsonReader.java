package dev.cannery.internal.value.json;

import dev.cannery.api.data.Cell;
import dev.cannery.api.data.Type;
import dev.cannery.internal.value.TextParser;
import java.util.HashSet;

/** Reads JSON values of one type, for one thread. */
public final class JsonReader {
    /** The deepest that arrays and objects may be nested. */
    static final int MAX_DEPTH = 1000;

    private final Type type;
    private final JsonScanner scanner;

    /** A reader that parses strings, where the type is not text, with the given parser. */
    public JsonReader(Type type, TextParser text) {
        this.type = type;
        scanner = JsonScanner.of(JsonLayout.of(type, text, new HashSet<>()), false);
    }

    public Type type() {
        return type;
    }

    /** Reads one value from well-formed UTF-8, or throws a {@link BadRowException}. The cell may borrow the bytes. */
    public void read(byte[] bytes, int from, int to, Cell into) {
        if (!scanner.readAll(bytes, from, to, into)) {
            JacksonReader.read(bytes, from, to, scanner.layout, into);
        }
    }

    /** As {@link #read(byte[], int, int, Cell)}, from a part of a document. */
    public void read(JsonNode value, Cell into) {
        read(value.bytes, value.from, value.to, into);
    }
}
