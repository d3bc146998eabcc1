package dev.cannery.internal.function.js;

import dev.cannery.internal.function.Total;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * A long text as the two that it joins, so that {@code out += x} in a loop does not copy all of it in each turn. Only
 * variables hold one: whatever else looks at it is given a {@code String}.
 */
public final class Rope {
    /** Up to this length, copying is cheaper than keeping the pieces. A rope is always longer. */
    public static final int SHORT = 256;

    private final int length;

    /** Each is a string or a rope. Once it has been read, the left one is the whole text. */
    private Object left;

    private Object right;

    private Rope(Object left, Object right) {
        long sum = (long) lengthOf(left) + lengthOf(right);
        if (sum > StringMethods.LONGEST) {
            throw Errors.range("Invalid string length");
        }
        this.length = (int) sum;
        this.left = left;
        this.right = right;
    }

    /** JavaScript's {@code +}, on values that may be ropes. */
    public static Object add(@Nullable Object left, @Nullable Object right) {
        return lengthOf(left) > SHORT || lengthOf(right) > SHORT
                ? new Rope(piece(left), piece(right))
                : Arithmetic.add(left, right);
    }

    private static Object piece(@Nullable Object value) {
        return value instanceof Rope ? value : Coercions.text(value);
    }

    private static int lengthOf(@Nullable Object value) {
        return value instanceof String text ? text.length() : value instanceof Rope rope ? rope.length : 0;
    }

    /** The length of a string or a rope. */
    @Total
    public static double units(Object text) {
        return lengthOf(text);
    }

    /** A string or a rope as a string. */
    @Total
    public static String text(Object text) {
        return text instanceof Rope rope ? rope.joined() : (String) text;
    }

    /** Any value, with a string in the place of a rope. */
    @Total
    public static @Nullable Object value(@Nullable Object value) {
        return value instanceof Rope rope ? rope.joined() : value;
    }

    private String joined() {
        if (left instanceof String whole && whole.length() == length) {
            return whole;
        }
        StringBuilder text = new StringBuilder(length);
        Deque<Object> pending = new ArrayDeque<>();
        pending.push(this);
        while (!pending.isEmpty()) {
            Object next = pending.pop();
            if (next instanceof Rope rope) {
                pending.push(rope.right);
                pending.push(rope.left);
            } else {
                text.append((String) next);
            }
        }
        String whole = text.toString();
        left = whole;
        right = "";
        return whole;
    }
}
