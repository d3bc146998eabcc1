package dev.cannery.internal.value.json;

import static dev.cannery.internal.value.json.JsonSyntax.ODD;
import static dev.cannery.internal.value.json.JsonSyntax.peek;

import dev.cannery.api.data.ArrayCell;
import dev.cannery.api.data.Cell;
import dev.cannery.api.data.Kind;
import dev.cannery.api.data.MapCell;
import org.jspecify.annotations.Nullable;

/** Scans an array or a map. */
final class CollectionScanner extends JsonScanner {
    private final JsonScanner values;
    private final @Nullable JsonScanner keys;
    private final char open;
    private final char close;

    CollectionScanner(JsonLayout layout, boolean oneLine) {
        super(layout, oneLine);
        values = of(layout.parts[0], oneLine);
        keys = layout.kind == Kind.MAP ? of(layout.parts[1], oneLine) : null;
        open = keys == null ? '[' : '{';
        close = keys == null ? ']' : '}';
    }

    @Override
    int read(byte[] bytes, int from, int end, Cell into) {
        if (peek(bytes, from, end) != open) {
            return scalar(bytes, from, end, into);
        } else if (into instanceof ArrayCell array) {
            array.setEmpty();
        } else {
            ((MapCell) into).setEmpty();
        }
        int at = space(bytes, from + 1, end);
        boolean more = peek(bytes, at, end) != close;
        while (more) {
            at = keys == null
                    ? values.read(bytes, at, end, ((ArrayCell) into).add())
                    : entry(bytes, at, end, keys, (MapCell) into);
            if (at == ODD) {
                return ODD;
            }
            at = space(bytes, at, end);
            more = peek(bytes, at, end) == ',';
            at = more ? space(bytes, at + 1, end) : at;
        }
        if (into instanceof MapCell map) {
            map.checkKeys();
        }
        return peek(bytes, at, end) == close ? at + 1 : ODD;
    }

    private int entry(byte[] bytes, int from, int end, JsonScanner key, MapCell into) {
        int entry = into.add();
        int at = peek(bytes, from, end) == '"' ? key.read(bytes, from, end, into.key(entry)) : ODD;
        at = JsonSyntax.colon(bytes, at, end, oneLine);
        return at == ODD ? ODD : values.read(bytes, space(bytes, at, end), end, into.value(entry));
    }
}
