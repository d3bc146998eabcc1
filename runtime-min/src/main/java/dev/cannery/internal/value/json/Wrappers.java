package dev.cannery.internal.value.json;

import dev.cannery.api.data.BadRowException;
import dev.cannery.api.data.Column;
import dev.cannery.api.data.Schema;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Tells a file's first record from a document that wraps the rows, and that would be read as one row of nulls. */
public final class Wrappers {
    /** How many objects deep an array of rows is looked for. */
    private static final int MOST_DEPTH = 8;

    private final Set<String> declared = new HashSet<>();

    public Wrappers(Schema schema) {
        for (String name : schema.names()) {
            declared.add(Column.foldName(name));
        }
    }

    /**
     * Why a record is no row, or null if it may be one.
     *
     * @param whole whether the record is all that its file holds
     * @param rootApplies whether the option {@code root} can lead into the record
     */
    public @Nullable String problem(byte[] bytes, int from, int to, boolean whole, boolean rootApplies) {
        try {
            JsonNode record = JsonNode.parse(bytes, from, to);
            int own = declaredKeys(record);
            String path = record.isObject() && (own == 0 || whole) ? pathToRows(record, own, 1) : null;
            if (path != null) {
                return "the declared keys are not in this object, but in those of its array '" + path + "'; "
                        + (rootApplies
                                ? "to read them, set root: " + path
                                : "root reads them from a json file of one document")
                        + ". Or declare the array as a column";
            }
            return whole && own == 0 && record.isObject() && !record.children().isEmpty()
                    ? "the document has none of the declared keys; if its rows are an array inside it, name that with"
                            + " the option 'root'"
                    : null;
        } catch (BadRowException e) {
            return null; // The decoder reports it.
        }
    }

    /** The undeclared keys that lead to an array whose first element has more than so many declared keys. */
    private @Nullable String pathToRows(JsonNode object, int own, int depth) {
        for (JsonNode member : object.children()) {
            if (depth == 1 && isDeclared(member)) {
                continue;
            }
            JsonNode first = member.firstElement();
            if (first != null && declaredKeys(first) > own) {
                return member.key();
            }
            String rest = member.isObject() && depth < MOST_DEPTH ? pathToRows(member, own, depth + 1) : null;
            if (rest != null) {
                return member.key() + "." + rest;
            }
        }
        return null;
    }

    private int declaredKeys(JsonNode value) {
        int count = 0;
        if (value.isObject()) {
            for (JsonNode member : value.children()) {
                count += isDeclared(member) ? 1 : 0;
            }
        }
        return count;
    }

    private boolean isDeclared(JsonNode member) {
        return declared.contains(Column.foldName(member.key()));
    }
}
