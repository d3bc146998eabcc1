package dev.cannery.internal.format.change;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cannery.internal.value.json.JsonNode;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Pattern;

/** Knows what Debezium writes in the place of a value that PostgreSQL did not send. */
final class Placeholders {
    private static final String UNAVAILABLE = "__debezium_unavailable_value";
    private static final byte[] BYTES = UNAVAILABLE.getBytes(UTF_8);

    /** As text, as bytes in either spelling, and as an hstore. */
    private static final Set<String> UNAVAILABLE_TEXTS = Set.of(
            UNAVAILABLE,
            Base64.getEncoder().encodeToString(BYTES),
            HexFormat.of().formatHex(BYTES),
            "{\"" + UNAVAILABLE + "\":\"" + UNAVAILABLE + "\"}");

    private static final List<String> UNAVAILABLE_NUMBERS =
            UNAVAILABLE.chars().mapToObj(Integer::toString).toList();
    private static final String UNAVAILABLE_UUID = UUID.nameUUIDFromBytes(BYTES).toString();

    private static final String MIDNIGHT = "00:00(:00(\\.0+)?)?(Z|\\+00:00)?";
    private static final Pattern EPOCH = Pattern.compile("1970-01-01[T ]" + MIDNIGHT);

    /** The zero of each type: as JSON, a decimal's Base64, a time, a date and an interval. */
    private static final Pattern ZERO = Pattern.compile(
            "|null|false|0(\\.0+)?|\\{}|AA==|" + MIDNIGHT + "|1970-01-01|" + EPOCH.pattern() + "|P(0[YMD])*T(0[HMS])+");

    private Placeholders() {}

    /** Whether this stands for a large value that an update left as it was. An array has it as its elements. */
    static boolean isUnavailable(JsonNode value) {
        if (value.isString()) {
            return UNAVAILABLE_TEXTS.contains(value.text());
        }
        List<JsonNode> parts = value.children();
        if (parts.size() == 1) {
            JsonNode only = parts.get(0);
            return only.isString()
                    && (value.isArray() || only.key().equals(UNAVAILABLE))
                    && (isUnavailable(only) || only.text().equals(UNAVAILABLE_UUID));
        }
        return parts.size() == BYTES.length
                && parts.stream().map(JsonNode::toString).toList().equals(UNAVAILABLE_NUMBERS);
    }

    /** Whether this is null or its type's zero, which fill an old row of which only the key was sent. */
    static boolean isBlank(JsonNode value) {
        return value.isArray()
                ? value.children().isEmpty()
                : value.isObject()
                        ? value.children().stream().allMatch(Placeholders::isBlank)
                        : ZERO.matcher(value.text()).matches();
    }

    /** Whether this is the first moment of 1970, as text. */
    static boolean isEpoch(JsonNode value) {
        return value.isString() && EPOCH.matcher(value.text()).matches();
    }
}
