package dev.cannery.internal.value.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cannery.api.data.BadRowException;
import dev.cannery.api.data.Buffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A value inside valid JSON text, for code that must look about in it. Its children are found when first asked for. */
public final class JsonNode {
    final byte[] bytes;
    final int from;
    final int to;

    private final String key;
    private @Nullable List<JsonNode> children;

    private JsonNode(byte[] bytes, int from, int to, String key) {
        this.bytes = bytes;
        this.from = from;
        this.to = to;
        this.key = key;
    }

    /** The one value that some UTF-8 holds, or a {@link BadRowException}. It borrows the bytes. */
    public static JsonNode parse(byte[] bytes, int from, int to) {
        int start = JsonSyntax.space(bytes, from, to, false);
        int end = JsonSyntax.value(bytes, start, to, 0, false);
        if (end == JsonSyntax.ODD || JsonSyntax.space(bytes, end, to, false) != to) {
            JacksonReader.checkSyntax(bytes, from, to);
            throw new BadRowException("invalid JSON");
        }
        return new JsonNode(bytes, start, end, "");
    }

    public static JsonNode parse(String json) {
        byte[] bytes = json.getBytes(UTF_8);
        return parse(bytes, 0, bytes.length);
    }

    public boolean isObject() {
        return bytes[from] == '{';
    }

    public boolean isArray() {
        return bytes[from] == '[';
    }

    public boolean isString() {
        return bytes[from] == '"';
    }

    public boolean isNumber() {
        return bytes[from] >= '-' && bytes[from] <= '9';
    }

    public boolean isNull() {
        return bytes[from] == 'n';
    }

    /** The key under which an object holds this value; else empty. */
    public String key() {
        return key;
    }

    /** A string's text, or any other value's JSON as it was written. */
    public String text() {
        return isString() ? decode(from, to) : toString();
    }

    /** An array's elements or an object's values, in order; nothing for a scalar. */
    public List<JsonNode> children() {
        if (children == null) {
            children = isObject() || isArray() ? findChildren() : List.of();
        }
        return children;
    }

    /** An array's first element, found without passing over the others; else null. */
    @Nullable
    JsonNode firstElement() {
        int at = isArray() ? JsonSyntax.space(bytes, from + 1, to, false) : to;
        return at < to - 1 ? new JsonNode(bytes, at, JsonSyntax.extent(bytes, at, to), "") : null;
    }

    /** An object's value for a key, or null if there is none. A repeated key is a bad row. */
    public @Nullable JsonNode member(String name) {
        JsonNode found = null;
        for (JsonNode child : isObject() ? children() : List.<JsonNode>of()) {
            if (child.key.equals(name)) {
                if (found != null) {
                    throw new BadRowException(JsonLayout.repeatedKey().reason(), name);
                }
                found = child;
            }
        }
        return found;
    }

    /** Follows keys down through objects. Null stands for a value that is absent or null. */
    public @Nullable JsonNode find(String... keys) {
        JsonNode node = this;
        for (int i = 0; i < keys.length && node != null; i++) {
            node = node.member(keys[i]);
        }
        return node == null || node.isNull() ? null : node;
    }

    /** Appends the JSON as it was written. */
    public void write(Buffer out) {
        out.append(bytes, from, to - from);
    }

    private List<JsonNode> findChildren() {
        List<JsonNode> found = new ArrayList<>();
        int at = JsonSyntax.space(bytes, from + 1, to, false);
        while (at < to - 1) {
            String name = "";
            if (isObject()) {
                int after = JsonSyntax.string(bytes, at, to);
                name = decode(at, after);
                at = JsonSyntax.space(bytes, JsonSyntax.colon(bytes, after, to, false), to, false);
            }
            int end = JsonSyntax.extent(bytes, at, to);
            found.add(new JsonNode(bytes, at, end, name));
            at = JsonSyntax.space(bytes, JsonSyntax.space(bytes, end, to, false) + 1, to, false);
        }
        return found;
    }

    private String decode(int open, int after) {
        String text = JsonStrings.decode(bytes, open + 1, after - 1);
        if (text == null) {
            throw new BadRowException("expected text, but half of a surrogate pair cannot be written");
        }
        return text;
    }

    @Override
    public String toString() {
        return new String(bytes, from, to - from, UTF_8);
    }
}
