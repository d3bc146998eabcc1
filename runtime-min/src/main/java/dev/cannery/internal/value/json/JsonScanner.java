package dev.cannery.internal.value.json;

import static dev.cannery.internal.value.json.JsonSyntax.ODD;
import static dev.cannery.internal.value.json.JsonSyntax.peek;

import dev.cannery.api.data.BadRowException;
import dev.cannery.api.data.Cell;
import dev.cannery.api.data.IntegerCell;
import dev.cannery.api.data.JsonCell;
import dev.cannery.api.data.Kind;
import dev.cannery.api.data.TextCell;

/**
 * The quick path: fills cells from valid JSON without allocating. At any fault it gives up, and {@link JacksonReader}
 * starts again and says what is wrong.
 *
 * <p>There is a class for each kind of value, because the virtual call keeps the JIT from inlining them all into one
 * method, which took it longer to compile than a large file takes to read.
 */
abstract class JsonScanner {
    final JsonLayout layout;
    /** Whether a line end is not white space, so that a record cannot run on into the next. */
    final boolean oneLine;

    /** For a string with escapes that spells a scalar of another kind. */
    private byte[] scratch = {};

    JsonScanner(JsonLayout layout, boolean oneLine) {
        this.layout = layout;
        this.oneLine = oneLine;
    }

    static JsonScanner of(JsonLayout layout, boolean oneLine) {
        if (layout.kind == Kind.STRUCT) {
            return new ObjectScanner(layout, oneLine);
        } else if (layout.kind == Kind.ARRAY || layout.kind == Kind.MAP) {
            return new CollectionScanner(layout, oneLine);
        } else if (layout.kind == Kind.JSON) {
            return new Whole(layout, oneLine);
        } else if (layout.kind == Kind.STRING && !layout.text.hasNullValues()) {
            return new Text(layout, oneLine);
        }
        return layout.kind == Kind.INTEGER && !layout.text.hasNullValues()
                ? new Integers(layout, oneLine)
                : new Scalar(layout, oneLine);
    }

    /** Reads the value that starts here, and returns the place after it or {@link JsonSyntax#ODD}. May throw a bad row. */
    abstract int read(byte[] bytes, int at, int end, Cell into);

    /** Whether the bytes are one value, which is now in the cell. */
    final boolean readAll(byte[] bytes, int from, int to, Cell into) {
        try {
            int after = read(bytes, space(bytes, from, to), to, into);
            return after != ODD && space(bytes, after, to) == to;
        } catch (BadRowException e) {
            return false;
        }
    }

    final int space(byte[] bytes, int at, int end) {
        return at < end && bytes[at] > ' ' ? at : JsonSyntax.space(bytes, at, end, oneLine);
    }

    /** Reads a string, a number, a boolean or null into any cell but one of {@code json}. */
    final int scalar(byte[] bytes, int at, int end, Cell into) {
        if (peek(bytes, at, end) == '"') {
            int close = JsonStrings.special(bytes, at + 1, end);
            if (peek(bytes, close, end) != '"') {
                return escaped(bytes, at + 1, end, into);
            }
            layout.setString(bytes, at + 1, close, into);
            return close + 1;
        }
        return literal(bytes, at, end, into);
    }

    final int escaped(byte[] bytes, int from, int end, Cell into) {
        int close = JsonStrings.end(bytes, from, end);
        if (close < 0) {
            return ODD;
        }
        byte[] plain =
                into instanceof TextCell text ? text.buffer(close - from + 2 * Long.BYTES) : scratch(close - from);
        int length = JsonStrings.unescape(bytes, from, close, plain);
        if (length < 0) {
            return ODD;
        }
        layout.setString(plain, 0, length, into);
        return close + 1;
    }

    private byte[] scratch(int length) {
        // The cells of a nested value borrow these bytes, and an array may have several such values.
        scratch = scratch.length < length || layout.kind.isNested() ? new byte[length] : scratch;
        return scratch;
    }

    final int literal(byte[] bytes, int at, int end, Cell into) {
        int after = JsonSyntax.literal(bytes, at, end);
        if (after == ODD) {
            return ODD;
        } else if (bytes[at] == 'n') {
            into.setNull();
        } else {
            layout.setLiteral(bytes, at, after, into);
        }
        return after;
    }

    private static final class Scalar extends JsonScanner {
        Scalar(JsonLayout layout, boolean oneLine) {
            super(layout, oneLine);
        }

        @Override
        int read(byte[] bytes, int at, int end, Cell into) {
            return scalar(bytes, at, end, into);
        }
    }

    private static final class Text extends JsonScanner {
        Text(JsonLayout layout, boolean oneLine) {
            super(layout, oneLine);
        }

        @Override
        int read(byte[] bytes, int at, int end, Cell into) {
            if (peek(bytes, at, end) != '"') {
                return literal(bytes, at, end, into);
            }
            int close = JsonStrings.special(bytes, at + 1, end);
            if (peek(bytes, close, end) != '"') {
                return escaped(bytes, at + 1, end, into);
            }
            ((TextCell) into).view(bytes, at + 1, close - at - 1);
            return close + 1;
        }
    }

    private static final class Integers extends JsonScanner {
        private static final int MOST_DIGITS = 18;
        private static final int[] POWERS = {1, 10, 100, 1000, 10_000, 100_000, 1_000_000, 10_000_000, 100_000_000};

        Integers(JsonLayout layout, boolean oneLine) {
            super(layout, oneLine);
        }

        @Override
        int read(byte[] bytes, int from, int end, Cell into) {
            int start = JsonSyntax.afterSign(bytes, from, end);
            int at = start;
            long value = 0;
            int count;
            do {
                long digits = JsonSyntax.digitValues(bytes, at, end);
                count = JsonSyntax.countDigits(digits);
                value = value * POWERS[count] + valueOf(digits, count);
                at += count;
            } while (count == Long.BYTES);
            int next = peek(bytes, at, end);
            if (at == start
                    || at - start > MOST_DIGITS
                    || next == '.'
                    || (next | 0x20) == 'e'
                    || (bytes[start] == '0' && at - start > 1)) {
                return scalar(bytes, from, end, into);
            }
            ((IntegerCell) into).set(value * (1 - 2L * (start - from)));
            return at;
        }

        /** The number that a word's first digits spell. Neighbours are joined into pairs, then fours, then all eight. */
        private static long valueOf(long digits, int count) {
            int half = 4 * (Long.BYTES - count);
            long pairs = (((digits << half << half) * (1 + (10 << 8))) >>> 8) & 0x00FF_00FF_00FF_00FFL;
            long fours = ((pairs * (1 + (100 << 16))) >>> 16) & 0x0000_FFFF_0000_FFFFL;
            return (fours * (1 + (10_000L << 32))) >>> 32;
        }
    }

    private static final class Whole extends JsonScanner {
        Whole(JsonLayout layout, boolean oneLine) {
            super(layout, oneLine);
        }

        @Override
        int read(byte[] bytes, int at, int end, Cell into) {
            if (peek(bytes, at, end) == 'n') {
                return literal(bytes, at, end, into);
            }
            int after = JsonSyntax.value(bytes, at, end, layout.depth, oneLine);
            if (after != ODD) {
                JsonStrings.compact(bytes, at, after, (JsonCell) into);
            }
            return after;
        }
    }
}
