package dev.cannery.internal.value.json;

import static dev.cannery.internal.value.json.JsonSyntax.ODD;
import static dev.cannery.internal.value.json.JsonSyntax.peek;

import dev.cannery.api.data.BadRowException;
import dev.cannery.api.data.Cell;
import dev.cannery.api.data.StructCell;
import org.jspecify.annotations.Nullable;

/** Scans a row or a struct, expecting each object's keys in the order of the last one's. */
final class ObjectScanner extends JsonScanner {
    private final JsonScanner[] fields;
    private final KeyTable keys;
    /** For each field, the last of the {@link #objects} that filled it. */
    private final long[] filledIn;

    private long objects;

    /** Where the value of the last unexpected key starts, or the closing brace stands that came in its place. */
    private int afterKey;

    ObjectScanner(JsonLayout layout, boolean oneLine) {
        super(layout, oneLine);
        keys = new KeyTable(layout);
        filledIn = new long[layout.parts.length];
        fields = new JsonScanner[layout.parts.length];
        for (int i = 0; i < fields.length; i++) {
            fields[i] = of(layout.parts[i], oneLine);
        }
    }

    JsonScanner field(int index) {
        return fields[index];
    }

    @Override
    int read(byte[] bytes, int at, int end, Cell into) {
        return peek(bytes, at, end) == '{'
                ? members(bytes, at, end, layout.begin((StructCell) into))
                : scalar(bytes, at, end, into);
    }

    /** Reads the row that comes next, and returns the place after it or {@link JsonSyntax#ODD}. */
    int readRow(byte[] bytes, int from, int end, Cell[] cells) {
        int at = space(bytes, from, end);
        try {
            return peek(bytes, at, end) == '{' ? members(bytes, at, end, cells) : ODD;
        } catch (BadRowException e) {
            return ODD;
        }
    }

    private int members(byte[] bytes, int open, int end, Cell[] cells) {
        long object = ++objects;
        int filled = 0;
        KeyTable.Key key = keys.start;
        int at = open;
        do {
            if (key.next.isAt(bytes, at, end)) {
                key = key.next;
                at += key.length;
            } else {
                key = unexpectedKey(bytes, at, end, key);
                at = afterKey;
                if (key == null) {
                    break;
                }
            }
            int field = key.field;
            if (field == JsonLayout.UNDECLARED) {
                at = JsonSyntax.value(bytes, space(bytes, at, end), end, layout.depth + 1, oneLine);
            } else if (filledIn[field] == object) {
                return ODD;
            } else {
                filledIn[field] = object;
                filled++;
                at = fields[field].read(bytes, space(bytes, at, end), end, cells[field]);
            }
        } while (at != ODD && peek(bytes, at, end) != '}');
        if (at != ODD && filled < cells.length) {
            setAbsentToNull(object, cells);
        }
        return at == ODD ? ODD : at + 1;
    }

    private void setAbsentToNull(long object, Cell[] cells) {
        for (int field = 0; field < cells.length; field++) {
            if (filledIn[field] != object) {
                cells[field].setNull();
            }
        }
    }

    /** Reads on from an opening brace or a value's end. At a closing brace or a fault it gives null. */
    @SuppressWarnings("ReferenceEquality")
    private KeyTable.@Nullable Key unexpectedKey(byte[] bytes, int from, int end, KeyTable.Key previous) {
        boolean first = previous == keys.start;
        int mark = first ? from : space(bytes, from, end);
        int open = space(bytes, mark + 1, end);
        int closing = first ? open : mark;
        afterKey = peek(bytes, closing, end) == '}' ? closing : ODD;
        if (afterKey != ODD || peek(bytes, open, end) != '"' || !(first || bytes[mark] == ',')) {
            return null;
        }
        int after = JsonSyntax.string(bytes, open, end);
        int colon = JsonSyntax.colon(bytes, after, end, oneLine);
        if (colon == ODD) {
            return null;
        }
        int to = space(bytes, colon, end);
        KeyTable.Key key = keys.find(bytes, from, to, open, after - 1);
        if (key != null) {
            previous.wasFollowedBy(key);
            afterKey = to;
        }
        return key;
    }
}
