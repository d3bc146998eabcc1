package dev.cannery.internal.value.json;

import dev.cannery.api.data.Cell;
import dev.cannery.api.data.TextCell;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Steps down into JSON text without allocation, for one thread. Each step checks the whole value that it leaves, and returns
 * false for anything odd: a fault, or a key that is repeated or has an escape. That is left to a {@link JsonNode}.
 */
public final class JsonCursor {
    private static final int ABSENT = -1;

    private byte[] bytes = {};
    private int from;
    private int to;

    /** Goes to the value that is all of some text. Until a step is taken, nothing has been checked. */
    public void open(byte[] text, int start, int end) {
        if (bytes != text) { // Skipping the store skips the collector's write barrier.
            bytes = text;
        }
        from = space(start, end);
        to = end;
    }

    public boolean toMember(byte[] name) {
        return step('{', name, -1);
    }

    /** The index counts from the start. */
    public boolean toElement(long index) {
        return index >= 0 && step('[', null, index);
    }

    private boolean step(int opening, byte @Nullable [] name, long index) {
        if (isAbsent()) {
            return true;
        }
        int at = from;
        int end = to;
        int closing = opening == '{' ? '}' : ']';
        from = ABSENT;
        if (JsonSyntax.peek(bytes, at, end) != opening || JsonSyntax.peek(bytes, space(at + 1, end), end) == closing) {
            return endsAt(JsonSyntax.value(bytes, at, end, 0, false), end); // It is of another kind, or empty.
        }
        long count = 0;
        do {
            at = space(at + 1, end);
            boolean wanted = count++ == index;
            if (name != null) {
                int close = JsonSyntax.peek(bytes, at, end) == '"' ? JsonStrings.special(bytes, at + 1, end) : end;
                wanted = close - at - 1 == name.length && Arrays.equals(bytes, at + 1, close, name, 0, name.length);
                at = JsonSyntax.peek(bytes, close, end) == '"'
                        ? JsonSyntax.colon(bytes, close + 1, end, false)
                        : JsonSyntax.ODD;
            }
            int start = at == JsonSyntax.ODD ? end : space(at, end);
            at = JsonSyntax.value(bytes, start, end, 1, false);
            if (at == JsonSyntax.ODD || (wanted && !isAbsent())) {
                return false;
            } else if (wanted) {
                from = start;
                to = at;
            }
            at = space(at, end);
        } while (JsonSyntax.peek(bytes, at, end) == ',');
        return JsonSyntax.peek(bytes, at, end) == closing && endsAt(at + 1, end);
    }

    private int space(int at, int end) {
        return JsonSyntax.space(bytes, at, end, false);
    }

    private boolean endsAt(int at, int end) {
        return at != JsonSyntax.ODD && space(at, end) == end;
    }

    /** Whether a step has found nothing. */
    public boolean isAbsent() {
        return from == ABSENT;
    }

    /** Whether it is at an array or an object. */
    public boolean isNested() {
        return (bytes[from] | 0x20) == '{';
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
