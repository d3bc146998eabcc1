package dev.cannery.internal.format.change;

import static java.util.Objects.requireNonNull;

import dev.cannery.api.data.ArrayCell;
import dev.cannery.api.data.BadRowException;
import dev.cannery.api.data.Cell;
import dev.cannery.api.data.DateCell;
import dev.cannery.api.data.IntegerCell;
import dev.cannery.api.data.Kind;
import dev.cannery.api.data.TimeCell;
import dev.cannery.api.data.TimestampCell;
import dev.cannery.api.data.Type;
import dev.cannery.api.run.RunContext;
import dev.cannery.internal.value.NumberSpellings;
import dev.cannery.internal.value.TextRules;
import dev.cannery.internal.value.json.JsonNode;
import dev.cannery.internal.value.text.TextValues;
import java.math.BigInteger;
import java.util.Base64;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The values that Debezium spells in its own way: times as numbers, decimals as bytes, and JSON as a string. */
final class DebeziumValues {
    private static final Set<Kind> TEMPORAL = EnumSet.of(Kind.DATE, Kind.TIME, Kind.TIMESTAMP, Kind.TIMESTAMP_TZ);
    private static final long MILLI = 1_000;
    private static final long MICRO = 1_000_000;
    private static final long NANO = 1_000_000_000;
    private static final long SECONDS_PER_DAY = 86_400;
    private static final long FIRST_SECOND = -62_135_596_800L;
    private static final long LAST_SECOND = 253_402_300_799L;
    /** The years 1653 to 2286. */
    private static final long LIKELY_SECONDS = 10_000_000_000L;

    /**
     * Any count of milliseconds is also one of microseconds in early 1970. From 2000 to 2049, that reading is confined to
     * 19 days, and is far less likely than a date of our time. Outside those years neither is preferred.
     */
    private static final long FIRST_LIKELY_MILLI = 946_684_800_000L;

    private static final long LAST_LIKELY_MILLI = 2_524_607_999_999L;

    /** PostgreSQL's {@code infinity} and {@code -infinity}: the ends of a long, and the JDBC driver's milliseconds. */
    private static final Set<String> INFINITIES =
            Set.of("9223372036854775807", "-9223372036854775808", "9223372036825200000", "-9223372036832400000");

    private final TextRules rules;

    /** The units that were judged by size since the last report. */
    private final Set<EpochUnits.Judged> judged = new LinkedHashSet<>();

    private DebeziumField row = new DebeziumField(null);

    DebeziumValues(TextRules rules) {
        this.rules = rules;
    }

    /** Takes what the current message's schema says of its rows. */
    void describe(DebeziumField rowSchema) {
        row = rowSchema;
    }

    void reportUnits(RunContext context) {
        EpochUnits.report(judged, context);
        judged.clear();
    }

    /** Reads a value, unless it is spelt as in any other JSON. */
    boolean read(String column, JsonNode value, Cell into) {
        Type type = into.type();
        Kind kind = (into instanceof ArrayCell ? type.element() : type).kind();
        boolean special = TEMPORAL.contains(kind) || (kind.isNumber() && !value.isNumber()) || kind == Kind.JSON;
        return special && read(column, value, row.member(value.key()), into);
    }

    private boolean read(String column, JsonNode value, DebeziumField field, Cell into) {
        Kind kind = into.type().kind();
        if (TEMPORAL.contains(kind) && value.isNumber()) {
            if (INFINITIES.contains(value.text())) {
                throw new BadRowException(
                        "expected " + into.type().nullable() + ", but this is PostgreSQL's infinity", value);
            } else if (rules.hasFormat(column, kind)) {
                return false;
            }
            readTemporal(column, whole(value), field.logicalType(), into);
        } else if (into instanceof ArrayCell array && value.isArray()) {
            return readElements(column, value, field.element(), array);
        } else if (kind.isNumber() && value.isObject() && value.find("value") != null) {
            readDecimal(value.find("value"), value.find("scale"), into);
        } else if (kind.isNumber() && value.isString() && field.logicalType().equals("Decimal")) {
            readDecimal(value, field.scale(), into);
        } else if (kind == Kind.JSON && value.isString() && field.logicalType().equals("Json")) {
            TextValues.parse(value.text(), into);
        } else {
            return false;
        }
        return true;
    }

    /** Reads an array if all its elements are in Debezium's own spelling, and checks each for infinity in any case. */
    private boolean readElements(String column, JsonNode elements, DebeziumField field, ArrayCell into) {
        boolean all = true;
        into.setEmpty();
        for (JsonNode element : elements.children()) {
            if (element.isNull()) {
                into.add().setNull();
            } else {
                all &= read(column, element, field, into.add());
            }
        }
        return all;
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
        boolean likely = unit == MILLI
                ? number == 0 || (number >= FIRST_LIKELY_MILLI && number <= LAST_LIKELY_MILLI)
                : Math.abs(number / unit) < LIKELY_SECONDS;
        if (!likely) {
            throw unclear(number);
        }
        return unit;
    }

    private static BadRowException unclear(long number) {
        return new BadRowException("the number's unit is unclear; " + EpochUnits.ADVICE, number);
    }
}
