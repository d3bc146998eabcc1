package dev.cannery.internal.function.jsonpath;

import dev.cannery.api.data.Buffer;
import dev.cannery.internal.value.json.JsonNode;
import dev.cannery.internal.value.json.JsonStrings;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Parses a filter's expression, and checks the types of its comparisons and functions. */
final class FilterParser {
    private static final int MAX_DEPTH = 100;
    private static final List<String> COMPARISONS = List.of("==", "!=", "<=", ">=", "<", ">");

    /** A literal, a query or a call, before its place says what it must be. */
    private sealed interface Term permits Condition, Operand, Query {}

    private non-sealed interface Condition extends Term {
        boolean holds(JsonNode current, JsonNode root);
    }

    private non-sealed interface Operand extends Term {
        /** The value, or null for the RFC's Nothing. */
        @Nullable
        JsonNode of(JsonNode current, JsonNode root);
    }

    private record Query(JsonPath path) implements Term {}

    private final PathText text;
    private final QueryParser queries;
    private int depth;

    FilterParser(PathText text, QueryParser queries) {
        this.text = text;
        this.queries = queries;
    }

    /** Parses what follows {@code ?}. */
    JsonPath.Selector selector() {
        Condition condition = or();
        return (node, root, into) -> {
            for (JsonNode child : node.children()) {
                if (condition.holds(child, root)) {
                    into.add(child);
                }
            }
        };
    }

    private Condition or() {
        enter();
        text.spaces();
        Condition all = and();
        while (text.takeSpaced("||")) {
            Condition left = all;
            Condition right = and();
            all = (current, root) -> left.holds(current, root) || right.holds(current, root);
        }
        depth--;
        return all;
    }

    private void enter() {
        if (++depth > MAX_DEPTH) {
            throw text.fault("the filter is nested too deeply");
        }
    }

    private Condition and() {
        Condition all = basic();
        while (text.takeSpaced("&&")) {
            Condition left = all;
            Condition right = basic();
            all = (current, root) -> left.holds(current, root) && right.holds(current, root);
        }
        return all;
    }

    private Condition basic() {
        boolean negated = text.takeSpaced("!");
        int start = text.offset();
        Term term = text.take("(") ? closed(or()) : term();
        if (negated) {
            Condition inner = condition(term, start);
            return (current, root) -> !inner.holds(current, root);
        }
        for (String operator : COMPARISONS) {
            if (text.takeSpaced(operator)) {
                Operand left = operand(term, start);
                Operand right = operand();
                return (current, root) ->
                        FilterComparisons.holds(left.of(current, root), operator, right.of(current, root));
            }
        }
        return condition(term, start);
    }

    private <T> T closed(T inside) {
        text.spaces();
        text.expect(")");
        return inside;
    }

    private Term term() {
        int start = text.offset();
        if (text.take("@")) {
            return new Query(queries.segments(true));
        } else if (text.take("$")) {
            return new Query(queries.segments(false));
        } else if (text.atNumber()) {
            return literal(text.number());
        } else if (text.atString()) {
            Buffer json = new Buffer(32);
            JsonStrings.write(text.string(), json);
            return literal(json.toString());
        }
        String name = text.name();
        if (text.take("(")) {
            enter();
            text.spaces();
            Term call = closed(call(name, start));
            depth--;
            return call;
        } else if (name.equals("true") || name.equals("false") || name.equals("null")) {
            return literal(name);
        }
        throw new JsonPath.SyntaxException("expected '@', '$', a literal or a function", start);
    }

    private static Operand literal(String json) {
        JsonNode value = JsonNode.parse(json);
        return (current, root) -> value;
    }

    private Term call(String name, int start) {
        return switch (name) {
            case "length" -> length(operand());
            case "count" -> count(query());
            case "value" -> value(query());
            case "match", "search" -> matches(name.equals("match"));
            default ->
                throw new JsonPath.SyntaxException(
                        "unknown function '" + name + "'; there are length, count, match, search and value", start);
        };
    }

    private static Operand length(Operand operand) {
        return (current, root) -> {
            JsonNode value = operand.of(current, root);
            if (value != null && value.isString()) {
                return number(value.text().codePoints().count());
            }
            return value != null && (value.isArray() || value.isObject())
                    ? number(value.children().size())
                    : null;
        };
    }

    private static Operand count(JsonPath path) {
        return (current, root) -> number(path.select(current, root).size());
    }

    private static JsonNode number(long value) {
        return JsonNode.parse(Long.toString(value));
    }

    private static Operand value(JsonPath path) {
        return (current, root) -> {
            List<JsonNode> nodes = path.select(current, root);
            return nodes.size() == 1 ? nodes.get(0) : null;
        };
    }

    private Condition matches(boolean whole) {
        Operand subject = operand();
        if (!text.takeSpaced(",")) {
            throw text.fault("expected ',' and a pattern");
        }
        Operand pattern = operand();
        PathRegex regex = new PathRegex(whole);
        return (current, root) -> regex.test(subject.of(current, root), pattern.of(current, root));
    }

    private JsonPath query() {
        int start = text.offset();
        if (term() instanceof Query query) {
            return query.path();
        }
        throw new JsonPath.SyntaxException("expected a path that starts with '@' or '$'", start);
    }

    private Operand operand() {
        int start = text.offset();
        return operand(term(), start);
    }

    private static Operand operand(Term term, int start) {
        if (term instanceof Operand operand) {
            return operand;
        } else if (term instanceof Query query && query.path().isSingular()) {
            return value(query.path());
        }
        throw new JsonPath.SyntaxException(
                term instanceof Query
                        ? "expected one value, but this path can match several"
                        : "expected a value, but this is a test",
                start);
    }

    private static Condition condition(Term term, int start) {
        if (term instanceof Condition condition) {
            return condition;
        } else if (term instanceof Query query) {
            return (current, root) -> !query.path().select(current, root).isEmpty();
        }
        throw new JsonPath.SyntaxException("expected a test, but this is a value; compare it with something", start);
    }
}
