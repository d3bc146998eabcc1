package dev.cannery.codegen.internal.tools.edit;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Changes a YAML text and leaves every other character as it is: comments, blank lines, quotes, line ends and a BOM.
 *
 * <p>A path is made of keys and of {@code Integer} indexes. A value is a {@code Map}, {@code List}, {@code String},
 * {@code Number}, {@code Boolean} or null. An edit of an anchored value reaches its aliases, as it would by hand; an
 * edit within an alias first writes the alias out. What cannot be done is an {@link EditException}.
 */
public final class YamlEditor {
    private static final String BOM = "\uFEFF";
    /** Each member's edit reads the file again, so a list with more changes than this is written anew. */
    private static final int MOST_SINGLE_EDITS = 50;

    private final String bom;
    private Document document;

    public YamlEditor(String text) {
        this.bom = text.startsWith(BOM) ? BOM : "";
        this.document = Document.parse(text.substring(bom.length()))
                .orElseThrow(() -> new EditException("the text is not valid YAML"));
    }

    public String text() {
        return bom + document.text();
    }

    /** The value at a path, with every scalar as text; null if there is none. */
    public @Nullable Object get(List<?> path) {
        return document.node(path).map(Data::of).orElse(null);
    }

    /** Makes this the value at a path, by changing only what differs. Missing keys on the way are added last. */
    public YamlEditor set(List<?> path, @Nullable Object value) {
        if (document.node(path).isEmpty()) {
            if (!(last(path) instanceof String key)) {
                throw new EditException("there is nothing at " + path);
            }
            return add(parent(path), Integer.MAX_VALUE, key, value);
        }
        if (!Data.same(get(path), value)) {
            writeOutAliases(parent(path));
            Piece old = document.piece(path);
            if (value instanceof Map<?, ?> map
                    && old.isMapping()
                    && !old.slots().isEmpty()) {
                setEntries(path, map);
            } else if (value instanceof List<?> list
                    && old.isList()
                    && !old.slots().isEmpty()) {
                setItems(path, list);
            } else {
                document = document.replace(path, value);
            }
        }
        return this;
    }

    /** Adds a new key to a mapping, which is made if it is missing, at an index or, past the end, last. */
    public YamlEditor add(List<?> mapping, int index, String key, @Nullable Object value) {
        if (get(mapping) == null) {
            return set(mapping, Collections.singletonMap(key, value));
        } else if (!(get(mapping) instanceof Map<?, ?> map) || map.containsKey(key)) {
            throw new EditException("the key '" + key + "' cannot be added at " + mapping);
        }
        return insertMember(mapping, index, key, value);
    }

    /** Adds an item to a list, which is made if it is missing, at an index or, past the end, last. */
    public YamlEditor insert(List<?> list, int index, @Nullable Object value) {
        if (get(list) == null) {
            return set(list, Collections.singletonList(value));
        } else if (!(get(list) instanceof List)) {
            throw new EditException("there is no list at " + list);
        }
        return insertMember(list, index, "", value);
    }

    /** Removes a key or an item, if it is there, with the comments on its own lines. */
    public YamlEditor remove(List<?> path) {
        if (!path.isEmpty() && document.node(path).isPresent()) {
            writeOutAliases(parent(path));
            document =
                    document.remove(parent(path), document.piece(parent(path)).indexOf(last(path)));
        }
        return this;
    }

    private YamlEditor insertMember(List<?> path, int index, String key, @Nullable Object value) {
        writeOutAliases(path);
        int size = document.piece(path).slots().size();
        document = document.insert(path, Math.max(0, Math.min(index, size)), key, value);
        return this;
    }

    private void writeOutAliases(List<?> path) {
        for (int length = 1; length <= path.size(); length++) {
            List<?> prefix = path.subList(0, length);
            if (document.piece(prefix).form() == Piece.Form.ALIAS) {
                document = document.replace(prefix, get(prefix));
            }
        }
    }

    /** A new key in the place of one that is gone counts as that key renamed, and so keeps its comments. */
    private void setEntries(List<?> path, Map<?, ?> wanted) {
        int index = 0;
        for (Map.Entry<?, ?> entry : wanted.entrySet()) {
            String key = String.valueOf(entry.getKey());
            while (keys(path).contains(key) && !wanted.containsKey(keys(path).get(index))) {
                document = document.remove(path, index);
            }
            List<String> keys = keys(path);
            if (keys.indexOf(key) > index) {
                document = document.remove(path, keys.indexOf(key));
            } else if (index < keys.size() && !wanted.containsKey(keys.get(index))) {
                document = document.rename(path, index, key);
            }
            if (keys(path).contains(key)) {
                set(child(path, key), entry.getValue());
            } else {
                document = document.insert(path, index, key, entry.getValue());
            }
            index++;
        }
        while (keys(path).size() > wanted.size()) {
            document = document.remove(path, wanted.size());
        }
    }

    private void setItems(List<?> path, List<?> wanted) {
        List<?> old = (List<?>) Objects.requireNonNull(get(path));
        int from = 0;
        int oldEnd = old.size();
        int end = wanted.size();
        while (from < Math.min(oldEnd, end) && Data.same(old.get(from), wanted.get(from))) {
            from++;
        }
        while (from < Math.min(oldEnd, end) && Data.same(old.get(oldEnd - 1), wanted.get(end - 1))) {
            oldEnd--;
            end--;
        }
        if (Math.max(oldEnd, end) - from > MOST_SINGLE_EDITS) {
            document = document.replace(path, wanted);
            return;
        }
        for (int index = from; index < Math.max(oldEnd, end); index++) {
            if (index >= end) {
                document = document.remove(path, end);
            } else if (index >= oldEnd) {
                document = document.insert(path, index, "", wanted.get(index));
            } else {
                set(child(path, index), wanted.get(index));
            }
        }
    }

    private List<String> keys(List<?> path) {
        return document.piece(path).keys();
    }

    private static Object last(List<?> path) {
        return path.get(path.size() - 1);
    }

    private static List<?> parent(List<?> path) {
        return path.subList(0, Math.max(0, path.size() - 1));
    }

    private static List<Object> child(List<?> path, Object step) {
        List<Object> child = new ArrayList<>(path);
        child.add(step);
        return child;
    }
}
