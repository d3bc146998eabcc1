package dev.cannery.internal.value.json;

import java.util.Arrays;

/** Where the members of one object or the elements of one array lie, counted from the start of its text. Reusable. */
final class JsonChildren {
    /** What a search gives in the place of a child's number. */
    static final int NONE = -1, ODD = -2;

    /** A child is the start and the end of its key, inside the quotes, and then those of its value. */
    private static final int STRIDE = 4;

    private int[] places = new int[16 * STRIDE];
    private int count;
    private boolean isObject;
    private boolean isValid;

    /** Checks that some text is one value, in whose own keys there is no escape, and notes its children. */
    void find(byte[] bytes, int from, int to) {
        int at = JsonSyntax.space(bytes, from, to, false);
        int opening = JsonSyntax.peek(bytes, at, to);
        isObject = opening == '{';
        count = 0;
        int closing = isObject ? '}' : ']';
        if ((!isObject && opening != '[')
                || JsonSyntax.peek(bytes, JsonSyntax.space(bytes, at + 1, to, false), to) == closing) {
            at = JsonSyntax.value(bytes, at, to, 0, false);
        } else {
            do {
                at = child(bytes, from, at + 1, to);
            } while (JsonSyntax.peek(bytes, at, to) == ',');
            at = JsonSyntax.peek(bytes, at, to) == closing ? at + 1 : JsonSyntax.ODD;
        }
        isValid = at != JsonSyntax.ODD && JsonSyntax.space(bytes, at, to, false) == to;
    }

    /** Notes a child, and gives the place of what follows it; after a fault that is the text's end. */
    private int child(byte[] bytes, int origin, int from, int to) {
        int key = JsonSyntax.space(bytes, from, to, false);
        int keyEnd = key;
        int start = key;
        if (isObject) {
            keyEnd = JsonSyntax.peek(bytes, key, to) == '"' ? JsonStrings.special(bytes, key + 1, to) : to;
            start = JsonSyntax.peek(bytes, keyEnd, to) == '"'
                    ? JsonSyntax.colon(bytes, keyEnd + 1, to, false)
                    : JsonSyntax.ODD;
            start = start == JsonSyntax.ODD ? to : JsonSyntax.space(bytes, start, to, false);
        }
        int end = JsonSyntax.value(bytes, start, to, 1, false);
        if (places.length == STRIDE * count) {
            places = Arrays.copyOf(places, 2 * places.length);
        }
        int first = STRIDE * count++;
        places[first] = key + 1 - origin;
        places[first + 1] = keyEnd - origin;
        places[first + 2] = start - origin;
        places[first + 3] = end - origin;
        return end == JsonSyntax.ODD ? to : JsonSyntax.space(bytes, end, to, false);
    }

    /** The child with this key, in the text that now starts at {@code origin}. A repeated key is odd. */
    int member(byte[] bytes, int origin, byte[] name) {
        int found = NONE;
        for (int i = 0; isValid && isObject && i < count; i++) {
            int key = origin + places[STRIDE * i];
            int keyEnd = origin + places[STRIDE * i + 1];
            if (keyEnd - key == name.length && Arrays.equals(bytes, key, keyEnd, name, 0, name.length)) {
                found = found == NONE ? i : ODD;
            }
        }
        return isValid ? found : ODD;
    }

    int element(long index) {
        long child = index < 0 ? count + index : index;
        return !isValid ? ODD : isObject || child < 0 || child >= count ? NONE : (int) child;
    }

    int start(int child) {
        return places[STRIDE * child + 2];
    }

    int end(int child) {
        return places[STRIDE * child + 3];
    }
}
