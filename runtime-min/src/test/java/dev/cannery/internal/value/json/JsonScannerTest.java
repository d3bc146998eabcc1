package dev.cannery.internal.value.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import dev.cannery.api.data.BadRowException;
import dev.cannery.api.data.Cell;
import dev.cannery.api.data.Column;
import dev.cannery.api.data.StructCell;
import dev.cannery.api.data.Type;
import dev.cannery.internal.value.TextRules;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The scanner against Jackson, on seeded records and on damaged copies of them. */
class JsonScannerTest {
    private static final Type TYPE = Type.struct(
            new Column("id", Type.BIGINT),
            new Column("a rather long name of a key", Type.STRING),
            new Column("price", Type.decimal(10, 2)),
            new Column("ratio", Type.DOUBLE),
            new Column("ok", Type.BOOLEAN),
            new Column("day", Type.DATE),
            new Column("any", Type.JSON),
            new Column("counts", Type.map(Type.STRING, Type.INT)),
            new Column(
                    "items",
                    Type.array(Type.struct(new Column("é", Type.STRING), new Column("n", Type.INT.notNull())))));
    private static final List<String> PIECES = List.of(
            "a",
            "plain text ",
            "é",
            "李",
            "😀",
            "\\n",
            "\\\"",
            "\\\\",
            "\\/",
            "\\u00e9",
            "\\u0001",
            "\\u674e",
            "\\ud83d\\ude00",
            "}",
            ",");
    private static final byte[] DAMAGE = "{}[]\",:\\ \n\t0-.eEu1nt\0".getBytes(UTF_8);

    private final Random random = new Random(7);

    @Test
    void givesWhatJacksonGives() {
        JsonScanner quick = JsonScanner.of(JsonLayout.of(TYPE, TextRules.DEFAULT.parser(), new HashSet<>()), false);
        JsonLayout general = JsonLayout.of(TYPE, TextRules.DEFAULT.parser(), new HashSet<>());
        Cell scanned = Cell.of(TYPE);
        Cell parsed = Cell.of(TYPE);
        int taken = 0;
        for (int i = 0; i < 20_000; i++) {
            byte[] bytes = ("xx" + value(TYPE) + "}".repeat(i % 12)).getBytes(UTF_8);
            int end = bytes.length - i % 12;
            int place = random.nextInt(2, end);
            if (i % 2 == 0 && bytes[place] >= 0) {
                bytes[place] = DAMAGE[random.nextInt(DAMAGE.length)];
            }
            String expected;
            try {
                JacksonReader.read(bytes, 2, end, general, parsed);
                expected = JsonValues.format(parsed);
            } catch (BadRowException e) {
                expected = null;
            }
            boolean whole = quick.readAll(bytes, 2, end, scanned);
            assertThat(whole ? JsonValues.format(scanned) : null)
                    .as(new String(bytes, UTF_8))
                    .isEqualTo(expected);
            taken += whole ? 1 : 0;
        }
        assertThat(taken).isBetween(5_000, 15_000);
    }

    @Test
    void passesOverAnyDepthUpToTheLimit() {
        for (int pairs : new int[] {31, 32, 33, 64, 500}) {
            String json = "[1,{\"a\":".repeat(pairs) + "2" + "},[]]".repeat(pairs);
            byte[] bytes = json.getBytes(UTF_8);
            assertThat(JsonSyntax.value(bytes, 0, bytes.length, 1000 - 2 * pairs, false))
                    .isEqualTo(bytes.length);
            assertThat(JsonSyntax.value(bytes, 0, bytes.length, 1001 - 2 * pairs, false))
                    .isEqualTo(JsonSyntax.ODD);
            bytes[bytes.length - 1] = '}';
            assertThat(JsonSyntax.value(bytes, 0, bytes.length, 0, false)).isEqualTo(JsonSyntax.ODD);
        }
    }

    @Test
    void everydayRecordsAllocateNothingEvenIfTheirKeysAreData() {
        int count = 20_000;
        byte[][] records = new byte[count][];
        for (int i = 0; i < count; i++) {
            List<String> members = new ArrayList<>(List.of(
                    "\"a rather long name of a key\": \"Zo\\u00eb \\ud83d\\ude00\\n\"",
                    "\"ratio\": " + random.nextInt(-9999, 9999) / 8.0,
                    "\"day\": \"2024\\u002d03-05\"",
                    "\"key " + i + "\": {\"\\u00e9\": [1e5, null, \"\\\"\"]}",
                    "\"ok\" : true"));
            Collections.shuffle(members, random);
            String last = i == count - 1 ? ", \"PRICE\": 1.5}" : " }";
            records[i] = ("{" + String.join(", ", members.subList(i % 2, 5)) + last).getBytes(UTF_8);
        }
        JsonScanner quick = JsonScanner.of(JsonLayout.of(TYPE, TextRules.DEFAULT.parser(), new HashSet<>()), true);
        StructCell row = (StructCell) Cell.of(TYPE);
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        boolean all = true;
        long before = 0;
        for (int i = 0; i < count; i++) {
            before = i == count / 2 ? threads.getCurrentThreadAllocatedBytes() : before;
            all &= quick.readAll(records[i], 0, records[i].length, row);
        }
        assertThat(threads.getCurrentThreadAllocatedBytes() - before).isLessThan(count);
        assertThat(all).isTrue();
        assertThat(JsonValues.format(row)).contains("\"price\":1.50");
    }

    private String value(Type type) {
        if (type.isNullable() && random.nextInt(12) == 0) {
            return "null";
        }
        String value =
                switch (type.kind()) {
                    case INTEGER ->
                        pick(
                                "0",
                                "-0",
                                "12",
                                "-7",
                                "3.0",
                                "1E2",
                                "\"5\"",
                                "" + random.nextInt(),
                                "" + (random.nextLong() >> random.nextInt(64)));
                    case DECIMAL, DOUBLE -> pick("0.5", "-12.25", "5e-1", "7", "\"1,234.50\"", "1.5E+3");
                    case BOOLEAN -> pick("true", "false", "1", "\"no\"");
                    case DATE -> pick("\"2024-03-05\"", "\"2024\\/03\\/05\"", "\"\"");
                    case STRING -> pick(string(), string(), "1.50", "true");
                    case JSON ->
                        value(List.of(
                                        Type.STRING,
                                        Type.DOUBLE,
                                        Type.array(Type.JSON),
                                        Type.map(Type.STRING, Type.BOOLEAN))
                                .get(random.nextInt(4)));
                    case ARRAY ->
                        join(
                                "[",
                                "]",
                                Stream.generate(() -> value(type.element())).limit(random.nextInt(4)));
                    case MAP ->
                        join(
                                "{",
                                "}",
                                Stream.generate(() -> string() + ":" + value(type.value()))
                                        .limit(random.nextInt(4)));
                    case STRUCT -> struct(type);
                    default -> throw new AssertionError(type);
                };
        return pick("", "", " ", "\r\n\t") + value + pick("", "", " ");
    }

    private String struct(Type type) {
        List<String> members = new ArrayList<>();
        for (Column field : type.fields()) {
            if (random.nextInt(15) > 0) {
                String key = random.nextInt(10) > 0
                        ? field.name()
                        : " " + field.name().toUpperCase(Locale.ROOT);
                members.add("\"" + key + pick("\":", "\":", "\" :") + value(field.type()));
            }
            if (random.nextInt(10) == 0) {
                members.add("\"x" + string().substring(1) + ":" + value(Type.JSON));
            }
        }
        if (random.nextInt(5) == 0) {
            Collections.shuffle(members, random);
        }
        return join("{", "}", members.stream());
    }

    private String string() {
        return Stream.generate(() -> PIECES.get(random.nextInt(PIECES.size())))
                .limit(random.nextInt(5))
                .collect(joining("", "\"", "\""));
    }

    private String join(String open, String close, Stream<String> parts) {
        return parts.collect(joining(pick(",", ", "), open, close));
    }

    private String pick(String... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
