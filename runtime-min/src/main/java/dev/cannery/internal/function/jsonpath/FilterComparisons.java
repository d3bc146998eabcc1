package dev.cannery.internal.function.jsonpath;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cannery.api.data.BadRowException;
import dev.cannery.internal.value.json.JsonNode;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A filter's comparisons. Numbers compare exactly, and null stands for a value that is absent. */
final class FilterComparisons {
    private FilterComparisons() {}

    static boolean holds(@Nullable JsonNode left, String operator, @Nullable JsonNode right) {
        return switch (operator) {
            case "==" -> equal(left, right);
            case "!=" -> !equal(left, right);
            case "<" -> less(left, right);
            case ">" -> less(right, left);
            case "<=" -> less(left, right) || equal(left, right);
            case ">=" -> less(right, left) || equal(left, right);
            default -> throw new IllegalArgumentException(operator);
        };
    }

    private static boolean less(@Nullable JsonNode one, @Nullable JsonNode other) {
        if (one == null || other == null) {
            return false;
        } else if (one.isString() && other.isString()) { // UTF-8 sorts by code point.
            return Arrays.compareUnsigned(
                            one.text().getBytes(UTF_8), other.text().getBytes(UTF_8))
                    < 0;
        }
        return one.isNumber() && other.isNumber() && number(one).compareTo(number(other)) < 0;
    }

    private static boolean equal(@Nullable JsonNode one, @Nullable JsonNode other) {
        if (one == null || other == null) {
            return one == null && other == null;
        } else if (one.isNumber() && other.isNumber()) {
            return number(one).compareTo(number(other)) == 0;
        } else if (!(one.isArray() && other.isArray()) && !(one.isObject() && other.isObject())) {
            return one.isString() == other.isString() && one.text().equals(other.text());
        }
        List<JsonNode> children = one.children();
        boolean same = children.size() == other.children().size();
        for (int i = 0; same && i < children.size(); i++) {
            JsonNode child = children.get(i);
            same = equal(child, one.isArray() ? other.children().get(i) : other.member(child.key()));
        }
        return same;
    }

    private static BigDecimal number(JsonNode node) {
        try {
            return new BigDecimal(node.text());
        } catch (NumberFormatException e) {
            throw new BadRowException("the number's exponent is too large to compare", node);
        }
    }
}
