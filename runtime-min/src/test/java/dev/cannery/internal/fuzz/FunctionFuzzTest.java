package dev.cannery.internal.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.cannery.api.data.BadRowException;
import dev.cannery.api.data.Cell;
import dev.cannery.api.data.TextCell;
import dev.cannery.api.data.TimestampCell;
import dev.cannery.api.data.Type;
import dev.cannery.internal.function.jsonpath.JsonPath;
import dev.cannery.internal.function.library.Digest;
import dev.cannery.internal.function.library.Encodings;
import dev.cannery.internal.function.library.Hashes;
import dev.cannery.internal.function.library.TextEdits;
import dev.cannery.internal.function.library.TimeArithmetic;
import dev.cannery.internal.function.library.TimeParts;
import dev.cannery.internal.function.library.Unit;
import dev.cannery.internal.value.Cells;
import dev.cannery.internal.value.TextBuilder;
import dev.cannery.internal.value.json.JsonCursor;
import dev.cannery.internal.value.json.JsonNode;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.time.temporal.IsoFields;
import java.time.temporal.TemporalUnit;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.junit.jupiter.api.Test;

/** The functions that work on bytes and numbers, against what the JDK does with objects. */
class FunctionFuzzTest {
    private static final List<TemporalUnit> UNITS = List.of(
            ChronoUnit.YEARS,
            IsoFields.QUARTER_YEARS,
            ChronoUnit.MONTHS,
            ChronoUnit.WEEKS,
            ChronoUnit.DAYS,
            ChronoUnit.DAYS,
            ChronoUnit.HOURS,
            ChronoUnit.MINUTES,
            ChronoUnit.SECONDS,
            ChronoUnit.MILLIS,
            ChronoUnit.MICROS,
            ChronoUnit.NANOS);

    private final TextCell result = (TextCell) Cell.of(Type.STRING);

    @Test
    void datesAreCountedAsInJavaTime() {
        for (Dice dice : Dice.rounds(30_000)) {
            LocalDateTime start = LocalDateTime.ofEpochSecond(
                    dice.between(-58_000_000_000L, 250_000_000_000L),
                    dice.below(2) * dice.below(1_000_000_000),
                    ZoneOffset.UTC);
            TimestampCell cell = (TimestampCell) Cells.holding(Type.TIMESTAMP, start);
            TimestampCell other = (TimestampCell) Cell.of(Type.TIMESTAMP);
            Unit unit = dice.pick(List.of(Unit.values()));
            TemporalUnit length = UNITS.get(unit.ordinal());
            long count = dice.between(-100, 100) * (unit.isOfClock() ? dice.below(5000) : 1);
            TimeArithmetic.dateAdd(cell, count, unit, other);
            // Java adds quarters as years and then months, and on that way loses a leap day that the last month has.
            assertThat(other.dateTime())
                    .as("%s", dice)
                    .isEqualTo(unit == Unit.QUARTER ? start.plusMonths(3 * count) : start.plus(count, length));

            LocalDateTime end = start.plus(count, length).plusNanos(dice.bits() >> (12 + dice.below(52)));
            other.set(end);
            boolean byDates = unit.compareTo(Unit.DAY) <= 0 && unit != Unit.WEEK;
            assertThat(TimeArithmetic.dateDiff(cell, other, unit))
                    .as("%s", dice)
                    .isEqualTo(
                            byDates ? start.toLocalDate().until(end.toLocalDate(), length) : start.until(end, length));

            TimeArithmetic.dateTrunc(cell, unit, other);
            LocalDate day = start.toLocalDate();
            assertThat(other.dateTime())
                    .as("%s", dice)
                    .isEqualTo(
                            switch (unit) {
                                case YEAR -> day.withDayOfYear(1).atStartOfDay();
                                case QUARTER ->
                                    day.with(IsoFields.DAY_OF_QUARTER, 1).atStartOfDay();
                                case MONTH -> day.withDayOfMonth(1).atStartOfDay();
                                case WEEK -> day.with(DayOfWeek.MONDAY).atStartOfDay();
                                default -> start.truncatedTo(length);
                            });
            assertThat(new long[] {
                        TimeParts.week(cell), TimeParts.extract(cell, TimeParts.Part.ISOYEAR), TimeParts.dayOfYear(cell)
                    })
                    .containsExactly(
                            day.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR),
                            day.get(IsoFields.WEEK_BASED_YEAR),
                            day.getDayOfYear());
        }
    }

    @Test
    void everyCharacterChangesCaseAsInTheJdk() {
        for (int point = 0;
                point < 0x20000;
                point = point == Character.MIN_SURROGATE - 1 ? Character.MAX_SURROGATE + 1 : point + 1) {
            String letter = Character.toString(point)
                    + (point % 2 == 0 ? "" : " @AZ[`az{é Mixed Case")
                    + Character.toString(point);
            TextEdits.upper(text(letter), result);
            String upper = result.get();
            TextEdits.lower(text(letter), result);
            assertEquals(letter.toUpperCase(Locale.ROOT) + letter.toLowerCase(Locale.ROOT), upper + result.get());
        }
    }

    @Test
    void base64AndHmacAreTheJdks() throws Exception {
        Mac mac = Mac.getInstance("HmacSHA256");
        Digest.Sha256 digest = new Digest.Sha256();
        for (Dice dice : Dice.rounds(3000)) {
            String value = dice.word(9, "a", "~", "é", "😀");
            Encodings.toBase64(text(value), result, new TextBuilder());
            assertThat(result.get()).isEqualTo(Base64.getEncoder().encodeToString(value.getBytes(UTF_8)));
            String digits = dice.oneIn(2) ? dice.damage(result.get(), "", "=", "A", " ") : result.get();
            assertThat(outcome(() -> Encodings.fromBase64(text(digits), result)))
                    .as(digits)
                    .isEqualTo(outcome(() -> result.set(Encodings.fromBase64(digits, UTF_8))));

            String key = "k".repeat(1 + dice.below(100));
            mac.init(new SecretKeySpec(key.getBytes(UTF_8), "HmacSHA256"));
            Hashes.hmacSha256(text(value), text(key), result, digest);
            assertThat(result.get()).isEqualTo(HexFormat.of().formatHex(mac.doFinal(value.getBytes(UTF_8))));
        }
    }

    @Test
    void aCursorFindsWhatNodesFind() {
        JsonCursor cursor = new JsonCursor();
        int sought = 0;
        for (Dice dice : Dice.rounds(20_000)) {
            String json = dice.oneIn(4) ? dice.damage(json(dice, 3), "", ",", "}", "]", "\"", "1", ":") : json(dice, 3);
            JsonPath path =
                    JsonPath.parse("$" + dice.pick(".a", "[0]") + dice.word(1, ".a", ".b", "[0]", "[1]", "[-1]"));
            path.seek(text(dice.oneIn(2) ? json : "[{}]"), cursor); // It may remember this one.
            if (path.seek(text(json), cursor) && cursor.text(result)) {
                List<JsonNode> found = path.select(JsonNode.parse(json));
                assertThat(result.value())
                        .as(json)
                        .isEqualTo(
                                found.isEmpty() || found.get(0).isNull()
                                        ? null
                                        : found.get(0).text());
                sought += found.size();
            }
        }
        assertThat(sought).isGreaterThan(1000);
    }

    private static String json(Dice dice, int depth) {
        boolean object = dice.oneIn(2);
        if (depth == 0 || dice.oneIn(5)) {
            return dice.pick("1.50", "null", "true", "\"\"", "\"é\"", "\"a\\n\\u00e9\"", "\"\\ud800\"");
        }
        StringJoiner parts = new StringJoiner(dice.pick(",", " , "), object ? "{" : " [", object ? " }" : "] ");
        for (int i = dice.below(4); i > 0; i--) {
            parts.add((object ? dice.pick("\"a\":", "\"a\":", "\"b\" : ", "\"ab\":", "\"\\u0061\":") : "")
                    + json(dice, depth - 1));
        }
        return parts.toString();
    }

    private String outcome(Runnable filling) {
        try {
            filling.run();
            return result.get();
        } catch (BadRowException e) {
            return "bad: " + e.getMessage();
        }
    }

    private static TextCell text(String value) {
        return (TextCell) Cells.holding(Type.STRING, value);
    }
}
