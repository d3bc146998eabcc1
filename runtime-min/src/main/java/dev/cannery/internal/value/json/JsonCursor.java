package dev.cannery.internal.value.json;

import dev.cannery.api.data.Buffer;
import dev.cannery.api.data.Cell;
import dev.cannery.api.data.JsonCell;
import dev.cannery.api.data.TextCell;
import java.util.Arrays;

/**
 * Steps down into JSON text without allocation, for one thread. A step returns false for anything odd: a fault anywhere in
 * the text, or a key that is repeated or has an escape. That is left to a {@link JsonNode}.
 *
 * <p>Several paths often lead into one text, so it remembers the last, and where its outermost value's children lie.
 */
public final class JsonCursor {
    private static final int ABSENT = -1;

    private final Buffer remembered = new Buffer(256);
    private final JsonChildren outermost = new JsonChildren();
    private final JsonChildren inner = new JsonChildren();
    private boolean isAtRoot;
    private byte[] bytes = {};
    private int from;
    private int to;

    /** Goes to the value that is all of some text. */
    public void open(byte[] text, int start, int end) {
        if (bytes != text) { // Skipping the store skips the collector's write barrier.
            bytes = text;
        }
        from = start;
        to = end;
        isAtRoot = true;
        if (!Arrays.equals(text, start, end, remembered.array(), 0, remembered.length())) {
            remembered.setLength(0);
            remembered.append(text, start, end - start);
            outermost.find(text, start, end);
        }
    }

    public boolean toMember(byte[] name) {
        return isAbsent() || step(children().member(bytes, from, name));
    }

    /** A negative index counts from the end. */
    public boolean toElement(long index) {
        return isAbsent() || step(children().element(index));
    }

    private JsonChildren children() {
        if (!isAtRoot) {
            inner.find(bytes, from, to);
        }
        return isAtRoot ? outermost : inner;
    }

    private boolean step(int child) {
        JsonChildren children = isAtRoot ? outermost : inner;
        isAtRoot = false;
        to = child < 0 ? ABSENT : from + children.end(child);
        from = child < 0 ? ABSENT : from + children.start(child);
        return child != JsonChildren.ODD;
    }

    /** Whether a step has found nothing. */
    public boolean isAbsent() {
        return from == ABSENT;
    }

    /** Whether it is at an array or an object. */
    public boolean isNested() {
        return (bytes[from] | 0x20) == '{';
    }

    /** Lends the value to a cell, if the text is that of such a cell. */
    public void view(JsonCell result) {
        result.viewOrNull(bytes, from, bytes[from] == 'n' ? 0 : to - from);
    }

    public void read(JsonReader reader, Cell into) {
        reader.read(bytes, from, to, into);
    }

    /** Gives a string's text, null for nothing or for null, and any other value as it is written. Returns false if that is odd. */
    public boolean text(TextCell result) {
        if (isAbsent() || bytes[from] == 'n') {
            result.clear();
        } else if (bytes[from] != '"') {
            result.view(bytes, from, to - from);
        } else if (JsonStrings.special(bytes, from + 1, to) == to - 1) {
            result.view(bytes, from + 1, to - from - 2);
        } else {
            byte[] plain = result.buffer(to - from);
            int length = JsonStrings.unescape(bytes, from + 1, to - 1, plain);
            result.view(plain, 0, Math.max(length, 0));
            return length >= 0;
        }
        return true;
    }
}
