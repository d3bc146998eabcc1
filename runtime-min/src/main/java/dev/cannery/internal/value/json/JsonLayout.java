package dev.cannery.internal.value.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cannery.api.data.BadRowException;
import dev.cannery.api.data.Cell;
import dev.cannery.api.data.Column;
import dev.cannery.api.data.Kind;
import dev.cannery.api.data.Schema;
import dev.cannery.api.data.StructCell;
import dev.cannery.api.data.Type;
import dev.cannery.internal.value.TextParser;
import dev.cannery.internal.value.TextRules;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A type as one thread's readers see it: how its text is parsed, its parts, and which keys name them. */
final class JsonLayout {
    /** The {@link #find} of a key that is not declared. */
    static final int UNDECLARED = -1;

    /** A file whose keys are data must not fill the memory with their names. */
    static final int MAX_UNDECLARED = 100;

    final Kind kind;
    final TextParser text;
    /** A struct's fields; or an array's or a map's values, and then a map's keys. */
    final JsonLayout[] parts;
    /** How many arrays and objects enclose the value. */
    final int depth;

    private final Cell[] cells;
    private @Nullable StructCell begun;

    private final List<Column> fields;
    private final Map<String, Integer> exact = new HashMap<>();
    private final Map<String, Integer> loose = new HashMap<>();

    /** The fields' folded names, as UTF-8. */
    private final List<byte[]> folded = new ArrayList<>();

    private final String prefix;
    private final Set<String> undeclared;

    /** The layout of rows, each of whose columns has a parser of its own. */
    static JsonLayout ofRows(Schema schema, TextRules rules, Set<String> undeclared) {
        return new JsonLayout(Type.struct(schema.columns()), rules.parser(), rules, "", 0, undeclared);
    }

    static JsonLayout of(Type type, TextParser text, Set<String> undeclared) {
        return new JsonLayout(type, text, null, "", 0, undeclared);
    }

    private JsonLayout(
            Type type,
            TextParser text,
            @Nullable TextRules columnRules,
            String prefix,
            int depth,
            Set<String> undeclared) {
        this.kind = type.kind();
        this.text = kind.isNested() ? NestedValues.parser(type, text) : text;
        this.prefix = prefix;
        this.undeclared = undeclared;
        fields = kind == Kind.STRUCT ? type.fields() : List.of();
        this.depth = depth;

        cells = new Cell[fields.size()];
        if (kind == Kind.ARRAY) {
            parts = new JsonLayout[] {inner(type.element())};
            return;
        } else if (kind == Kind.MAP) {
            parts = new JsonLayout[] {inner(type.value()), of(type.key(), text.withoutNullValues(), undeclared)};
            return;
        }
        parts = new JsonLayout[fields.size()];
        for (int i = 0; i < parts.length; i++) {
            String name = fields.get(i).name();
            TextParser parser = columnRules == null ? text : columnRules.parser(name);
            parts[i] = new JsonLayout(
                    fields.get(i).type(), parser, null, prefix.concat(name).concat("."), depth + 1, undeclared);
            exact.put(name, i);
            loose.putIfAbsent(Column.foldName(name), i);
            folded.add(Column.foldName(name).getBytes(UTF_8));
        }
    }

    private JsonLayout inner(Type type) {
        return new JsonLayout(type, text, null, prefix, depth + 1, undeclared);
    }

    String name(int field) {
        return fields.get(field).name();
    }

    /** The field that a key names exactly, or else {@linkplain Column#foldName loosely}. */
    int find(String key) {
        Integer field = exact.get(key);
        return field != null ? field : loose.getOrDefault(Column.foldName(key), UNDECLARED);
    }

    /**
     * Whether a key, as it is written, can be seen without decoding to name no field, and need not be noted either. A file
     * whose keys are data has a new one in each record.
     */
    boolean isIgnorable(byte[] bytes, int from, int to) {
        for (int at = from; at < to; at++) {
            if (bytes[at] < ' ' || bytes[at] == '\\') {
                return false;
            }
        }
        for (int i = 0; i < folded.size(); i++) {
            if (mayFoldTo(folded.get(i), bytes, from, to)) {
                return false;
            }
        }
        return undeclared.size() >= MAX_UNDECLARED && bytes[from] != ' ' && bytes[to - 1] != ' ';
    }

    private static boolean mayFoldTo(byte[] name, byte[] ascii, int from, int to) {
        int same = 0;
        while (name.length == to - from && same < name.length && (name[same] | 0x20) == (ascii[from + same] | 0x20)) {
            same++;
        }
        return same == to - from;
    }

    void noteUndeclared(String key) {
        if (undeclared.size() < MAX_UNDECLARED) {
            undeclared.add(prefix.concat(key));
        }
    }

    /** Reads the inside of a string, whose escapes are gone, into any cell but one of {@code json}. */
    void setString(byte[] bytes, int from, int to, Cell into) {
        if (kind == Kind.STRING && text.isNullValue(bytes, from, to)) {
            into.setNull();
        } else {
            text.parseQuoted(bytes, from, to, into);
        }
    }

    /** Reads a number, {@code true} or {@code false}, into any cell but one of {@code json}. */
    void setLiteral(byte[] bytes, int from, int to, Cell into) {
        if (kind.isNested() || kind == Kind.BYTES) {
            throw new BadRowException("expected " + into.type().nullable(), new String(bytes, from, to - from, UTF_8));
        }
        text.parseNumber(bytes, from, to, into);
    }

    /** Empties a struct, and returns its fields' cells in an array that the next call reuses. */
    Cell[] begin(StructCell struct) {
        struct.setEmpty();
        if (begun != struct) {
            begun = struct;
            for (int i = 0; i < cells.length; i++) {
                cells[i] = struct.field(i);
            }
        }
        return cells;
    }

    static BadRowException repeatedKey() {
        return new BadRowException("the key is repeated, so one of its values would be lost");
    }
}
