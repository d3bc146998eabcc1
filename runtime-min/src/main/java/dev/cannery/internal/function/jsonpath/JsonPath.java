package dev.cannery.internal.function.jsonpath;

import dev.cannery.api.data.SliceCell;
import dev.cannery.internal.value.json.JsonCursor;
import dev.cannery.internal.value.json.JsonNode;
import java.util.ArrayList;
import java.util.List;

/** A parsed JSONPath query, for one thread. */
public final class JsonPath {
    /** Picks some of a node's children. */
    interface Selector {
        void select(JsonNode node, JsonNode root, List<JsonNode> into);
    }

    /** Picks at most one child. */
    interface Step extends Selector {
        /** Returns false if the cursor meets anything odd. */
        boolean move(JsonCursor cursor);
    }

    /**
     * One step of a query.
     *
     * @param descends whether the selectors apply at every depth
     * @param singular whether it is one name or one index
     */
    record Segment(List<Selector> selectors, boolean descends, boolean singular) {
        void apply(JsonNode node, JsonNode root, List<JsonNode> into) {
            for (Selector selector : selectors) {
                selector.select(node, root, into);
            }
            if (descends) {
                for (JsonNode child : node.children()) {
                    apply(child, root, into);
                }
            }
        }
    }

    /** A fault in a query's text. */
    public static final class SyntaxException extends RuntimeException {
        private static final long serialVersionUID = 1;

        private final int offset;

        SyntaxException(String message, int offset) {
            super(message);
            this.offset = offset;
        }

        /** The index of the character at fault. */
        public int offset() {
            return offset;
        }
    }

    private final boolean relative;
    private final List<Segment> segments;
    /** How many of the first segments are singular. */
    private final int stem;

    JsonPath(boolean relative, List<Segment> segments) {
        this.relative = relative;
        this.segments = segments;
        int count = 0;
        while (count < segments.size() && segments.get(count).singular()) {
            count++;
        }
        stem = count;
    }

    /** Parses a query, or throws a {@link SyntaxException}. */
    public static JsonPath parse(String text) {
        return new QueryParser(new PathText(text)).whole();
    }

    /** Whether it can match at most one value. */
    public boolean isSingular() {
        return stem == segments.size();
    }

    /** Moves a cursor to its one value, without allocation. Returns false if that takes {@link #select}. */
    public boolean seek(SliceCell json, JsonCursor cursor) {
        cursor.open(json.array(), json.offset(), json.offset() + json.length());
        boolean moved = stem > 0 && isSingular();
        for (int i = 0; moved && i < stem; i++) {
            moved = ((Step) segments.get(i).selectors().get(0)).move(cursor);
        }
        return moved;
    }

    /** The values that it matches, in order. */
    public List<JsonNode> select(JsonNode root) {
        return select(root, root);
    }

    /** Whether the names and indexes before its first wildcard, slice, union or filter lead to a value. */
    boolean reaches(JsonNode root) {
        List<JsonNode> found = follow(root, root, stem);
        return !found.isEmpty() && !found.get(0).isNull();
    }

    List<JsonNode> select(JsonNode current, JsonNode root) {
        return follow(relative ? current : root, root, segments.size());
    }

    private List<JsonNode> follow(JsonNode start, JsonNode root, int steps) {
        List<JsonNode> nodes = List.of(start);
        for (int i = 0; i < steps; i++) {
            List<JsonNode> next = new ArrayList<>();
            for (JsonNode node : nodes) {
                segments.get(i).apply(node, root, next);
            }
            nodes = next;
        }
        return nodes;
    }
}
