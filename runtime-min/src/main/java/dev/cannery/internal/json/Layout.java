package dev.cannery.internal.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cannery.api.data.BadRowException;
import dev.cannery.api.data.Cell;
import dev.cannery.api.data.Column;
import dev.cannery.api.data.Kind;
import dev.cannery.api.data.MapCell;
import dev.cannery.api.data.Schema;
import dev.cannery.api.data.Type;
import dev.cannery.internal.text.TextParser;
import dev.cannery.internal.text.TextRules;
import dev.cannery.internal.text.TextValues;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A type as one thread's readers see it: how its text is parsed, its parts, and the keys that have been met in it. */
final class Layout {
    /** The {@link #find} of a key that is not declared. */
    static final int UNDECLARED = -1;

    /** A file whose keys are data must not fill the memory with their names. */
    private static final int MAX_UNDECLARED = 100;

    final Kind kind;
    final TextParser text;
    /** A struct's fields, or the one layout of an array's or a map's values. */
    final Layout[] parts;

    private final List<Column> fields;
    private final Map<String, Integer> exact = new HashMap<>();
    private final Map<String, Integer> loose = new HashMap<>();
    private final String prefix;
    private final Set<String> undeclared;

    /** The layout of rows, each of whose columns has a parser of its own. */
    static Layout ofRows(Schema schema, TextRules rules, Set<String> undeclared) {
        return new Layout(Type.struct(schema.columns()), rules.parser(), rules, "", undeclared);
    }

    static Layout of(Type type, TextParser text, Set<String> undeclared) {
        return new Layout(type, text, null, "", undeclared);
    }

    private Layout(Type type, TextParser text, @Nullable TextRules columnRules, String prefix, Set<String> undeclared) {
        this.kind = type.kind();
        this.text = text;
        this.prefix = prefix;
        this.undeclared = undeclared;
        fields = kind == Kind.STRUCT ? type.fields() : List.of();
        if (kind == Kind.ARRAY || kind == Kind.MAP) {
            Type part = kind == Kind.ARRAY ? type.element() : type.value();
            parts = new Layout[] {new Layout(part, text, null, prefix, undeclared)};
            return;
        }
        parts = new Layout[fields.size()];
        for (int i = 0; i < parts.length; i++) {
            String name = fields.get(i).name();
            TextParser parser = columnRules == null ? text : columnRules.parser(name);
            parts[i] = new Layout(
                    fields.get(i).type(), parser, null, prefix.concat(name).concat("."), undeclared);
            exact.put(name, i);
            loose.putIfAbsent(fold(name), i);
        }
    }

    private static String fold(String name) {
        return name.strip().toLowerCase(Locale.ROOT);
    }

    String name(int field) {
        return fields.get(field).name();
    }

    /** The field that a key names exactly, or else ignoring case and outer spaces. */
    int find(String key) {
        Integer field = exact.get(key);
        return field != null ? field : loose.getOrDefault(fold(key), UNDECLARED);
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

    /** Refuses a map in which two keys have one value, since either entry would hide the other. */
    static void checkKeys(MapCell map) {
        Set<String> keys = new HashSet<>();
        for (int i = 0; i < map.size(); i++) {
            String key = TextValues.format(map.key(i));
            if (!keys.add(key)) {
                throw new BadRowException("a key of the map is repeated", key);
            }
        }
    }
}
