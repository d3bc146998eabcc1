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
    private int afterColon;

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
        int at = space(bytes, open + 1, end);
        boolean more = peek(bytes, at, end) != '}';
        while (more) {
            if (key.next.isAt(bytes, at, end)) {
                key = key.next;
                at += key.length;
            } else {
                key = unexpectedKey(bytes, at, end, key);
                if (key == null) {
                    return ODD;
                }
                at = afterColon;
            }
            at = space(bytes, at, end);
            int field = key.field;
            if (field == JsonLayout.UNDECLARED) {
                at = JsonSyntax.value(bytes, at, end, layout.depth + 1, oneLine);
            } else if (filledIn[field] == object) {
                return ODD;
            } else {
                filledIn[field] = object;
                filled++;
                at = fields[field].read(bytes, at, end, cells[field]);
            }
            if (at == ODD) {
                return ODD;
            }
            at = space(bytes, at, end);
            more = peek(bytes, at, end) == ',';
            at = more ? space(bytes, at + 1, end) : at;
        }
        for (int field = 0; filled < cells.length && field < cells.length; field++) {
            if (filledIn[field] != object) {
                cells[field].setNull();
            }
        }
        return peek(bytes, at, end) == '}' ? at + 1 : ODD;
    }

    /** Looks a key up, sets {@link #afterColon}, and expects this key after the previous one from now on. */
    private KeyTable.@Nullable Key unexpectedKey(byte[] bytes, int at, int end, KeyTable.Key previous) {
        int after = peek(bytes, at, end) == '"' ? JsonSyntax.string(bytes, at, end) : ODD;
        afterColon = JsonSyntax.colon(bytes, after, end, oneLine);
        KeyTable.Key key = afterColon == ODD ? null : keys.find(bytes, at, after);
        if (key != null && key.remembered) {
            previous.next = key;
        }
        return key;
    }
}
