package dev.cannery.internal.function.jsonpath;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cannery.internal.value.json.JsonCursor;
import dev.cannery.internal.value.json.JsonNode;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Parses a query's segments and selectors. */
final class QueryParser {
    private static final JsonPath.Selector WILDCARD = (node, root, into) -> into.addAll(node.children());

    private final PathText text;
    private final FilterParser filters;

    QueryParser(PathText text) {
        this.text = text;
        filters = new FilterParser(text, this);
    }

    JsonPath whole() {
        if (!text.take("$")) {
            throw text.fault("a path starts with '$'");
        }
        JsonPath path = segments(false);
        if (!text.atEnd()) {
            throw text.fault("expected '.', '[' or the end of the path");
        }
        return path;
    }

    /** Parses what follows {@code $}, or {@code @} if the query is relative. */
    JsonPath segments(boolean relative) {
        List<JsonPath.Segment> segments = new ArrayList<>();
        while (true) {
            int before = text.offset();
            text.spaces();
            boolean descends = text.take("..");
            List<JsonPath.Selector> selectors;
            if (text.take("[")) {
                selectors = bracketed();
            } else if (descends || text.take(".")) {
                selectors = List.of(dotted());
            } else {
                text.moveTo(before);
                return new JsonPath(relative, segments);
            }
            boolean single = selectors.size() == 1 && selectors.get(0) instanceof JsonPath.Step;
            segments.add(new JsonPath.Segment(selectors, descends, single && !descends));
        }
    }

    private JsonPath.Selector dotted() {
        if (text.take("*")) {
            return WILDCARD;
        }
        String name = text.name();
        if (name.isEmpty()) {
            throw text.fault("expected a name or '*'");
        }
        return new Name(name);
    }

    private List<JsonPath.Selector> bracketed() {
        List<JsonPath.Selector> selectors = new ArrayList<>();
        do {
            text.spaces();
            selectors.add(selector());
            text.spaces();
        } while (text.take(","));
        text.expect("]");
        return selectors;
    }

    private JsonPath.Selector selector() {
        if (text.atString()) {
            return new Name(text.string());
        } else if (text.take("*")) {
            return WILDCARD;
        } else if (text.take("?")) {
            return filters.selector();
        }
        Long start = text.atNumber() ? text.integer() : null;
        if (text.takeSpaced(":")) {
            Long end = text.atNumber() ? text.integer() : null;
            return new Slice(start, end, text.takeSpaced(":") && text.atNumber() ? text.integer() : 1);
        } else if (start == null) {
            throw text.fault("expected a name in quotes, an index, a slice, '*' or a filter");
        }
        return new Index(start);
    }

    private static final class Name implements JsonPath.Step {
        private final String name;
        private final byte[] bytes;

        Name(String name) {
            this.name = name;
            bytes = name.getBytes(UTF_8);
        }

        @Override
        public boolean move(JsonCursor cursor) {
            return cursor.toMember(bytes);
        }

        @Override
        public void select(JsonNode node, JsonNode root, List<JsonNode> into) {
            JsonNode member = node.member(name);
            if (member != null) {
                into.add(member);
            }
        }
    }

    private record Index(long index) implements JsonPath.Step {
        @Override
        public boolean move(JsonCursor cursor) {
            return cursor.toElement(index);
        }

        @Override
        public void select(JsonNode node, JsonNode root, List<JsonNode> into) {
            int size = node.isArray() ? node.children().size() : 0;
            long place = index < 0 ? size + index : index;
            if (place >= 0 && place < size) {
                into.add(node.children().get((int) place));
            }
        }
    }

    private record Slice(@Nullable Long start, @Nullable Long end, long step) implements JsonPath.Selector {
        @Override
        public void select(JsonNode node, JsonNode root, List<JsonNode> into) {
            int size = node.isArray() ? node.children().size() : 0;
            long low = step < 0 ? -1 : 0;
            long high = low + size;
            long first = start == null ? (step < 0 ? high : low) : bound(start, size, low, high);
            long stop = end == null ? (step < 0 ? low : high) : bound(end, size, low, high);
            for (long i = first; (stop - i) * Long.signum(step) > 0; i += step) {
                into.add(node.children().get((int) i));
            }
        }

        private static long bound(long index, int size, long low, long high) {
            return Math.min(Math.max(index < 0 ? size + index : index, low), high);
        }
    }
}
