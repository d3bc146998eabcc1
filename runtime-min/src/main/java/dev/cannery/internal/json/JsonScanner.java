package dev.cannery.internal.json;

import static dev.cannery.internal.json.JsonSyntax.ODD;
import static dev.cannery.internal.json.JsonSyntax.peek;

import dev.cannery.api.data.ArrayCell;
import dev.cannery.api.data.BadRowException;
import dev.cannery.api.data.Cell;
import dev.cannery.api.data.IntegerCell;
import dev.cannery.api.data.JsonCell;
import dev.cannery.api.data.Kind;
import dev.cannery.api.data.MapCell;
import dev.cannery.api.data.StructCell;
import dev.cannery.api.data.TextCell;

/**
 * The quick path: fills cells from valid JSON without allocating, expecting each object's keys in the order of the
 * last one's. Each method returns the place after what it read. At any fault it gives up with {@link JsonSyntax#ODD},
 * and {@link JacksonReader} starts again and says what is wrong.
 */
final class JsonScanner {
    static final JsonScanner ANY_LINES = new JsonScanner(false);
    /** To this one a line end is not white space, so a record cannot run on into the next. */
    static final JsonScanner ONE_LINE = new JsonScanner(true);

    private static final int MAX_QUICK_DIGITS = 18;

    private final boolean oneLine;

    private JsonScanner(boolean oneLine) {
        this.oneLine = oneLine;
    }

    int read(byte[] bytes, int from, int end, Layout layout, Cell into) {
        try {
            return value(bytes, space(bytes, from, end), end, layout, into);
        } catch (BadRowException e) {
            return ODD;
        }
    }

    int read(byte[] bytes, int from, int end, Layout layout, Cell[] into) {
        int at = space(bytes, from, end);
        try {
            return peek(bytes, at, end) == '{' ? fields(bytes, at, end, layout, into) : ODD;
        } catch (BadRowException e) {
            return ODD;
        }
    }

    private int space(byte[] bytes, int at, int end) {
        return at < end && bytes[at] > ' ' ? at : JsonSyntax.space(bytes, at, end, oneLine);
    }

    private int value(byte[] bytes, int at, int end, Layout layout, Cell into) {
        int first = peek(bytes, at, end);
        if (first != 'n' && layout.kind == Kind.JSON) {
            int after = JsonSyntax.value(bytes, at, end, layout.depth, oneLine);
            if (after != ODD) {
                JsonStrings.compact(bytes, at, after, (JsonCell) into);
            }
            return after;
        } else if (first == '"') {
            return string(bytes, at + 1, end, layout, into);
        } else if (first == '{' || first == '[') {
            return nested(bytes, at, end, layout, into);
        } else if (first > '0' && first <= '9' && layout.plainInteger) {
            return integer(bytes, at, end, layout, (IntegerCell) into);
        }
        return literal(bytes, at, end, layout, into);
    }

    private static int string(byte[] bytes, int from, int end, Layout layout, Cell into) {
        int close = JsonStrings.special(bytes, from, end);
        if (peek(bytes, close, end) != '"') {
            return escapedString(bytes, from, end, layout, into);
        }
        layout.setString(bytes, from, close, into);
        return close + 1;
    }

    private static int escapedString(byte[] bytes, int from, int end, Layout layout, Cell into) {
        int close = JsonStrings.end(bytes, from, end);
        if (close < 0) {
            return ODD;
        }
        byte[] plain = into instanceof TextCell text ? text.buffer(close - from) : new byte[close - from];
        int length = JsonStrings.unescape(bytes, from, close, plain);
        if (length < 0) {
            return ODD;
        }
        layout.setString(plain, 0, length, into);
        return close + 1;
    }

    private static int integer(byte[] bytes, int from, int end, Layout layout, IntegerCell into) {
        long value = 0;
        int at = from;
        int next = bytes[at];
        while (next >= '0' && next <= '9') {
            value = value * 10 + (next - '0');
            next = peek(bytes, ++at, end);
        }
        if (at - from > MAX_QUICK_DIGITS || next == '.' || (next | 0x20) == 'e') {
            return literal(bytes, from, end, layout, into);
        }
        into.set(value);
        return at;
    }

    private static int literal(byte[] bytes, int at, int end, Layout layout, Cell into) {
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

    private int nested(byte[] bytes, int at, int end, Layout layout, Cell into) {
        if (bytes[at] == '[') {
            return into instanceof ArrayCell array ? elements(bytes, at, end, layout.parts[0], array) : ODD;
        } else if (into instanceof StructCell struct) {
            return fields(bytes, at, end, layout, layout.begin(struct));
        }
        return into instanceof MapCell map ? entries(bytes, at, end, layout, map) : ODD;
    }

    private int fields(byte[] bytes, int open, int end, Layout layout, Cell[] cells) {
        long object = ++layout.objects;
        long[] filledIn = layout.filledIn;
        int filled = 0;
        Keys.Key key = layout.keys.start;
        int at = space(bytes, open + 1, end);
        boolean more = peek(bytes, at, end) != '}';
        while (more) {
            if (peek(bytes, at, end) != '"') {
                return ODD;
            } else if (key.next.isAt(bytes, at, end)) {
                key = key.next;
                at += key.length;
            } else {
                int after = JsonSyntax.string(bytes, at, end);
                Keys.Key found = after == ODD ? null : layout.keys.find(bytes, at, after);
                at = JsonSyntax.colon(bytes, after, end, oneLine);
                if (found == null || at == ODD) {
                    return ODD;
                } else if (found.remembered) {
                    key.next = found;
                }
                key = found;
            }
            at = space(bytes, at, end);
            int field = key.field;
            if (field == Layout.UNDECLARED) {
                at = JsonSyntax.value(bytes, at, end, layout.depth + 1, oneLine);
            } else if (filledIn[field] == object) {
                return ODD;
            } else {
                filledIn[field] = object;
                filled++;
                at = value(bytes, at, end, layout.parts[field], cells[field]);
            }
            if (at == ODD) {
                return ODD;
            }
            at = space(bytes, at, end);
            more = peek(bytes, at, end) == ',';
            at = more ? space(bytes, at + 1, end) : at;
        }
        if (filled < cells.length) {
            setAbsent(filledIn, object, cells);
        }
        return peek(bytes, at, end) == '}' ? at + 1 : ODD;
    }

    private static void setAbsent(long[] filledIn, long object, Cell[] cells) {
        for (int field = 0; field < cells.length; field++) {
            if (filledIn[field] != object) {
                cells[field].setNull();
            }
        }
    }

    private int elements(byte[] bytes, int open, int end, Layout element, ArrayCell into) {
        into.setEmpty();
        int at = space(bytes, open + 1, end);
        boolean more = peek(bytes, at, end) != ']';
        while (more) {
            at = value(bytes, at, end, element, into.add());
            if (at == ODD) {
                return ODD;
            }
            at = space(bytes, at, end);
            more = peek(bytes, at, end) == ',';
            at = more ? space(bytes, at + 1, end) : at;
        }
        return peek(bytes, at, end) == ']' ? at + 1 : ODD;
    }

    private int entries(byte[] bytes, int open, int end, Layout layout, MapCell into) {
        into.setEmpty();
        int at = space(bytes, open + 1, end);
        boolean more = peek(bytes, at, end) != '}';
        while (more) {
            int entry = into.add();
            at = peek(bytes, at, end) == '"' ? string(bytes, at + 1, end, layout.parts[1], into.key(entry)) : ODD;
            at = JsonSyntax.colon(bytes, at, end, oneLine);
            at = at == ODD ? ODD : value(bytes, space(bytes, at, end), end, layout.parts[0], into.value(entry));
            if (at == ODD) {
                return ODD;
            }
            at = space(bytes, at, end);
            more = peek(bytes, at, end) == ',';
            at = more ? space(bytes, at + 1, end) : at;
        }
        Layout.checkKeys(into);
        return peek(bytes, at, end) == '}' ? at + 1 : ODD;
    }
}
