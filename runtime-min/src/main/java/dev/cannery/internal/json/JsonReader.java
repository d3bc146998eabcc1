package dev.cannery.internal.json;

import dev.cannery.api.data.Cell;
import dev.cannery.api.data.Type;
import dev.cannery.internal.text.TextParser;
import java.util.HashSet;

/** Reads JSON values of one type, for one thread. */
public final class JsonReader {
    /** The deepest that arrays and objects may be nested. */
    static final int MAX_DEPTH = 1000;

    private final Type type;
    private final Layout layout;

    /** A reader that parses strings, where the type is not text, with the given parser. */
    public JsonReader(Type type, TextParser text) {
        this.type = type;
        layout = Layout.of(type, text, new HashSet<>());
    }

    public Type type() {
        return type;
    }

    /** Reads one value from well-formed UTF-8, or throws a {@link BadRowException}. The cell may borrow the bytes. */
    public void read(byte[] bytes, int from, int to, Cell into) {
        read(bytes, from, to, layout, into);
    }

    /** As {@link #read(byte[], int, int, Cell)}, from a part of a document. */
    public void read(JsonNode value, Cell into) {
        read(value.bytes, value.from, value.to, layout, into);
    }

    static void read(byte[] bytes, int from, int to, Layout layout, Cell into) {
        int after = JsonScanner.ANY_LINES.read(bytes, from, to, layout, into);
        if (after == JsonSyntax.ODD || JsonSyntax.space(bytes, after, to, false) != to) {
            JacksonReader.read(bytes, from, to, layout, into);
        }
    }
}
