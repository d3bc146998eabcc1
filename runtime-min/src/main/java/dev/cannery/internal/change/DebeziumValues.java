package dev.cannery.internal.change;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.cannery.api.data.BadRowException;
import dev.cannery.api.data.Cell;
import dev.cannery.api.data.DateCell;
import dev.cannery.api.data.IntegerCell;
import dev.cannery.api.data.Kind;
import dev.cannery.api.data.TimeCell;
import dev.cannery.api.data.TimestampCell;
import dev.cannery.api.data.Type;
import dev.cannery.api.run.RunContext;
import dev.cannery.internal.json.JsonNode;
import dev.cannery.internal.text.NumberSpellings;
import dev.cannery.internal.text.TextRules;
import dev.cannery.internal.text.TextValues;
import java.math.BigInteger;
import java.util.Base64;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The values that Debezium spells in its own way: times as numbers, decimals as bytes, and JSON as a string. */
final class DebeziumValues {
    private static final String UNAVAILABLE = "__debezium_unavailable_value";
    private static final String UNAVAILABLE_BYTES = Base64.getEncoder().encodeToString(UNAVAILABLE.getBytes(UTF_8));
    private static final long MILLI = 1_000;
    private static final long MICRO = 1_000_000;
    private static final long NANO = 1_000_000_000;
    private static final long SECONDS_PER_DAY = 86_400;
    private static final long FIRST_SECOND = -62_135_596_800L;
    private static final long LAST_SECOND = 253_402_300_799L;
    /** The years 1653 to 2286. */
    private static final long LIKELY_SECONDS = 10_000_000_000L;

    /** Below this, milliseconds are within 116 days of 1970, and so no likelier than the finer units. */
    private static final long LEAST_MILLIS = 10_000_000_000L;

    private final TextRules rules;

    /** The units that were judged by size since the last report. */
    private final Set<EpochUnits.Judged> judged = new LinkedHashSet<>();

    private @Nullable JsonNode schema;

    DebeziumValues(TextRules rules) {
        this.rules = rules;
    }

    /** Whether this stands for a large value that PostgreSQL did not send. */
    static boolean isUnavailable(JsonNode value) {
        return value.isString()
                && (value.text().equals(UNAVAILABLE) || value.text().equals(UNAVAILABLE_BYTES));
    }

    /** Takes the schema that came with the current message, if any did. */
    void describe(@Nullable JsonNode messageSchema) {
        schema = messageSchema;
    }

    void reportUnits(RunContext context) {
        EpochUnits.report(judged, context);
        judged.clear();
    }

    /** Reads a value, unless it is spelt as in any other JSON. */
    boolean read(String column, JsonNode value, Cell into) {
        Kind kind = into.type().kind();
        boolean temporal = into instanceof DateCell || into instanceof TimeCell || into instanceof TimestampCell;
        if (temporal && value.isNumber() && !rules.hasFormat(column, kind)) {
            readTemporal(column, whole(value), name(field(value.key())), into);
        } else if (kind.isNumber() && value.isObject() && value.find("value") != null) {
            readDecimal(value.find("value"), value.find("scale"), into);
        } else if (kind.isNumber()
                && value.isString()
                && name(field(value.key())).equals("Decimal")) {
            readDecimal(value, requireNonNull(field(value.key())).find("parameters", "scale"), into);
        } else if (kind == Kind.JSON
                && value.isString()
                && name(field(value.key())).equals("Json")) {
            TextValues.parse(value.text(), into);
        } else {
            return false;
        }
        return true;
    }

    /** What the message's schema says of a column. */
    private @Nullable JsonNode field(String key) {
        JsonNode row = field(schema, "after");
        return field(row != null ? row : field(schema, "before"), key);
    }

    private static @Nullable JsonNode field(@Nullable JsonNode struct, String key) {
        JsonNode fields = struct == null ? null : struct.find("fields");
        for (JsonNode field : fields == null ? List.<JsonNode>of() : fields.children()) {
            JsonNode name = field.find("field");
            if (name != null && name.text().equals(key)) {
                return field;
            }
        }
        return null;
    }

    /** The last part of a logical type's name, such as {@code MicroTimestamp}; or the empty string. */
    private static String name(@Nullable JsonNode field) {
        JsonNode name = field == null ? null : field.find("name");
        return name == null ? "" : name.text().substring(name.text().lastIndexOf('.') + 1);
    }

    private static long whole(@Nullable JsonNode number) {
        IntegerCell cell = (IntegerCell) Cell.of(Type.BIGINT.notNull());
        TextValues.parse(number == null ? "" : number.text(), cell);
        return cell.get();
    }

    private static void readDecimal(@Nullable JsonNode bytes, @Nullable JsonNode scale, Cell into) {
        String base64 = requireNonNull(bytes).text();
        NumberSpellings.checkLength(base64.length());
        try {
            TextValues.parse(new BigInteger(Base64.getDecoder().decode(base64)) + "e" + -whole(scale), into);
        } catch (IllegalArgumentException e) {
            throw new BadRowException("expected a decimal's digits in Base64", base64);
        }
    }

    private void readTemporal(String column, long number, String name, Cell into) {
        boolean days = name.equals("Date") || (into instanceof DateCell && !name.endsWith("Timestamp"));
        if (days) {
            DateCell date = (DateCell) Cell.of(Type.DATE);
            date.setEpochDay(number);
            TextValues.parse(TextValues.format(date), into);
            return;
        }
        long perSecond =
                switch (name) {
                    case "Time", "Timestamp" -> MILLI;
                    case "MicroTime", "MicroTimestamp" -> MICRO;
                    case "NanoTime", "NanoTimestamp" -> NANO;
                    default -> judge(column, number, into instanceof TimeCell);
                };
        long seconds = Math.floorDiv(number, perSecond);
        int nano = (int) (Math.floorMod(number, perSecond) * (NANO / perSecond));
        if (into instanceof TimeCell time) {
            if (seconds < 0 || seconds >= SECONDS_PER_DAY) {
                throw new BadRowException("expected a time within one day", number);
            }
            time.setNanoOfDay(seconds * NANO + nano);
        } else if (into instanceof TimestampCell timestamp) {
            timestamp.set(seconds, nano);
        } else {
            TimestampCell timestamp = (TimestampCell) Cell.of(Type.TIMESTAMP);
            timestamp.set(seconds, nano);
            TextValues.parse(TextValues.format(timestamp), into);
        }
    }

    private long judge(String column, long number, boolean time) {
        long unit = time ? timeUnit(number) : timestampUnit(number);
        // Zero is the same in every unit, and what is no time of day in any is a bad row.
        if (number != 0 && (!time || (number > 0 && number / unit < SECONDS_PER_DAY))) {
            judged.add(new EpochUnits.Judged(column, unit));
        }
        return unit;
    }

    /** Microseconds are Debezium's usual unit for a time, but a small number could as well be milliseconds. */
    private static long timeUnit(long number) {
        if (number > 0 && number < SECONDS_PER_DAY * MILLI) {
            throw unclear(number);
        }
        return number < SECONDS_PER_DAY * MICRO ? MICRO : NANO;
    }

    /** The coarsest unit that gives a valid year must give a likely one. */
    private static long timestampUnit(long number) {
        long unit = MILLI;
        while (number / unit < FIRST_SECOND || number / unit > LAST_SECOND) {
            unit *= 1000;
        }
        if (Math.abs(number / unit) >= LIKELY_SECONDS || (number != 0 && number / LEAST_MILLIS == 0)) {
            throw unclear(number);
        }
        return unit;
    }

    private static BadRowException unclear(long number) {
        return new BadRowException("the number's unit is unclear; " + EpochUnits.ADVICE, number);
    }
}
