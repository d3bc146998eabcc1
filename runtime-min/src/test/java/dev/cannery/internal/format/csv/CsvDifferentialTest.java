package dev.cannery.internal.format.csv;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import dev.cannery.api.data.BadRowException;
import dev.cannery.api.data.Buffer;
import dev.cannery.api.data.Cell;
import dev.cannery.api.data.Column;
import dev.cannery.api.data.Kind;
import dev.cannery.api.data.Schema;
import dev.cannery.api.data.TextCell;
import dev.cannery.api.data.Type;
import dev.cannery.api.run.Setting;
import dev.cannery.internal.value.text.TextValues;
import java.time.LocalDate;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.concurrent.ExecutionException;
import org.assertj.core.api.InstanceOfAssertFactories;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CsvDifferentialTest {
    private static final String[] LINE_ENDS = {"\n", "\r\n", "\r"};
    private static final Schema TEXTS =
            Schema.of(new Column("a", Type.STRING), new Column("b", Type.STRING), new Column("c", Type.STRING));

    @ParameterizedTest
    @ValueSource(strings = {",", ";", "\t", "|", "¦", "::"})
    void agreesWithFastCsvAtEveryChunkEdge(String delimiter) throws Exception {
        Random random = new Random(delimiter.hashCode());
        // Random cells of several lines may look like rows, unless the quote is declared.
        Map<String, ?> options = ",;\t|".contains(delimiter)
                ? Map.of("quote", "\"")
                : Map.of("quote", "\"", "delimiter", Setting.of(delimiter));
        for (int round = 0; round < 25; round++) {
            StringBuilder text = new StringBuilder(String.join(delimiter, "a", "b", "c"));
            Deque<Long> lines = new ArrayDeque<>(List.of(1L));
            for (int row = random.nextInt(8); row > 0; row--) {
                text.append(pick(random, LINE_ENDS));
                int start = text.length();
                for (int cell = random.nextInt(10) == 0 ? random.nextInt(5) : 3; cell > 0; cell--) {
                    text.append(cell(random, delimiter)).append(cell > 1 ? delimiter : "");
                }
                if (text.length() > start) {
                    boolean empty = text.substring(start).replace(delimiter, "").isEmpty();
                    lines.add(empty ? 0 : text.substring(0, start).lines().count() + 1);
                }
            }
            text.append(random.nextBoolean() ? pick(random, LINE_ENDS) : "");
            List<String> expected = byFastCsv(text.toString(), delimiter, lines);
            for (int size = 2; size <= text.length() + 8; size++) {
                Reading reading = new Reading(TEXTS, options);
                List<Reading.Result> results = reading.of(text.toString(), size, size % 16 == 0 ? 2 + round % 3 : 1);
                assertThat(results.stream().map(CsvDifferentialTest::describe))
                        .as("%s in chunks of %d", text, size)
                        .isEqualTo(expected);
                assertWrittenFromValues(reading, results);
            }
        }
    }

    /** A delimiter of two bytes keeps a file off the quick path. */
    @Test
    void anyBytesReadAlikeOnTheQuickAndTheGeneralPath() throws Exception {
        Random random = new Random(2);
        for (int round = 0; round < 4000; round++) {
            String text = "a,b,c\n" + word(random, 60, "x", "y", ",", ",", ",", "\"", "\"", "\n", "\r", " ", "\t")
                    + "\"\"x\n";
            Object quick = outcome(text, Map.of(), 2 + random.nextInt(80));
            Object general = outcome(text.replace(",", "¦"), Map.of("delimiter", Setting.of("¦")), 1000);
            assertThat(quick.toString()).as(text).isEqualTo(general.toString().replace("¦", ","));
        }
    }

    /** In a large chunk the cutter counts lines by words, and looks at the quotes near the end alone. */
    @ParameterizedTest
    @ValueSource(ints = {2, 30, 3000})
    void longFilesReadAlikeOnBothPaths(int cellsPerQuoted) throws Exception {
        Random random = new Random(cellsPerQuoted);
        for (int round = 0; round < 8; round++) {
            StringBuilder text = new StringBuilder("a,b,c\n");
            for (int cell = 1; cell <= 9000; cell++) {
                String inside = word(random, random.nextInt(200) == 0 ? 9000 : 4, "x", ",", "\"\"", "\n", "\r", "\r\n");
                boolean quoted = random.nextInt(cellsPerQuoted) == 0;
                text.append(quoted ? pick(random, "\"" + inside + "\"", "5\"", "x\"\"y") : "plain");
                text.append(cell % 3 == 0 ? pick(random, LINE_ENDS) : ",");
            }
            Object quick = outcome(text.toString(), Map.of(), 5000 + random.nextInt(40_000));
            Object general = outcome(text.toString().replace(",", "¦"), Map.of("delimiter", Setting.of("¦")), 1 << 20);
            assertThat(quick).asInstanceOf(InstanceOfAssertFactories.LIST).hasSize(3000);
            assertThat(quick.toString()).isEqualTo(general.toString().replace("¦", ","));
        }
    }

    private static Object outcome(String text, Map<String, ?> options, int size) throws Exception {
        try {
            return new Reading(TEXTS, options)
                    .of(text, size, 1).stream()
                            .map(result ->
                                    result.line() + " " + (result.values() == null ? result.text() : result.values()))
                            .toList();
        } catch (ExecutionException e) {
            return e.getCause().getMessage();
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            tinyint   | 0 7 -7 127 -128 10
            bigint    | 12345678 123456789 -1234567890123456 12345678901234567 9223372036854775807
            decimal   | 0.00 -0.01 12.50 12345678.90 9999999999.99
            wide      | 0.12345678 9999999999.99999999 99999999999.99999999 -1234567890123456.00000001
            date      | 2024-02-29 1900-02-28 2099-12-31 2000-02-29 1899-12-31 2023-10-30
            timestamp | 2024-02-29_23:59:59 1969-12-31_00:00:00 2100-02-28_19:09:50
            """)
    void valuesNearTheirWrittenFormAreReadAsTheGeneralParserReadsThem(String name, String seeds) throws Exception {
        Type type = Map.of(
                        "tinyint",
                        Type.TINYINT,
                        "bigint",
                        Type.BIGINT,
                        "decimal",
                        Type.decimal(12, 2),
                        "wide",
                        Type.decimal(30, 8),
                        "date",
                        Type.DATE,
                        "timestamp",
                        Type.TIMESTAMP)
                .get(name);
        Random random = new Random(3);
        List<String> cells = new ArrayList<>();
        for (int i = 0; i < 6000; i++) {
            StringBuilder cell =
                    new StringBuilder(pick(random, seeds.split(" ")).replace('_', ' '));
            for (int edits = random.nextInt(3); edits > 0 && cell.length() > 0; edits--) {
                int at = random.nextInt(cell.length());
                cell.replace(
                        at,
                        at + (random.nextInt(4) == 0 ? 0 : 1),
                        pick(random, "0", "0", "1", "2", "3", "6", "9", "-", "+", ".", ":", "/", " ", "T", "é", ""));
            }
            cells.add(cell.toString());
        }
        Reading reading = new Reading(Schema.of(new Column("v", type), new Column("k", Type.STRING)), Map.of());
        List<Reading.Result> results = reading.of("v,k\n" + String.join(",k\n", cells) + ",k\n", 4096, 2);
        assertThat(results).hasSameSizeAs(cells);
        for (int i = 0; i < cells.size(); i++) {
            Cell cell = Cell.of(type);
            List<Object> expected;
            try {
                TextValues.parse(cells.get(i), cell);
                expected = Arrays.asList(cell.value(), "k");
            } catch (BadRowException e) {
                expected = null;
            }
            assertThat(results.get(i).values()).as(cells.get(i)).isEqualTo(expected);
        }
        assertWrittenFromValues(reading, results);
    }

    @Test
    void everyDayIsTheJdksDay() {
        for (LocalDate day = LocalDate.of(1900, 1, 1); day.getYear() < 2100; day = day.plusDays(1)) {
            assertThat(WrittenForms.date(Arrays.copyOf(day.toString().getBytes(UTF_8), 20), 0, 10))
                    .isEqualTo(day.toEpochDay());
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {",", "||", "aba", "-"})
    void whatIsWrittenIsReadBack(String delimiter) throws Exception {
        Random random = new Random(4);
        CellWriter writer = new CellWriter(delimiter.getBytes(UTF_8), false);
        for (int round = 0; round < 2000; round++) {
            Buffer out = new Buffer(1);
            List<Object> values = new ArrayList<>();
            for (int i = 0; i < 3; i++) {
                TextCell cell = (TextCell) Cell.of(Type.STRING);
                values.add(
                        i > 0 && random.nextInt(6) == 0
                                ? null
                                : word(random, 5, "a", "b", "é".repeat(6), "|", ",", "-", "\"", "\n", "\r", " "));
                cell.setValue(values.get(i));
                if (!cell.isNull()) {
                    // Text in a reader's buffer has other bytes after it, and is copied by words.
                    int length = cell.length();
                    cell.view(Arrays.copyOf(cell.array(), length + random.nextInt(24)), 0, length);
                    writer.of(Kind.STRING).write(cell, out);
                }
                out.append(i < 2 ? delimiter : "\n");
            }
            Reading reading = new Reading(TEXTS, Map.of("header", false, "delimiter", Setting.of(delimiter)));
            assertThat(reading.of(out.toString(), 100, 1))
                    .map(Reading.Result::values)
                    .as(out.toString())
                    .containsExactly(values);
        }
    }

    /** Copying a record's text must give just what formatting its values gives. */
    private static void assertWrittenFromValues(Reading reading, List<Reading.Result> results) {
        for (Reading.Result result : results) {
            if (result.values() != null) {
                assertThat(result.text()).isEqualTo(reading.format(result.values()));
            }
        }
    }

    /** Each record is given its line, or 0 if it is one to leave out. */
    private static List<String> byFastCsv(String text, String delimiter, Deque<Long> lines) {
        List<String> records = new ArrayList<>();
        boolean habit = false;
        for (CsvRecord record : CsvReader.builder()
                .fieldSeparator(delimiter)
                .allowExtraFields(true)
                .allowMissingFields(true)
                .ofCsvRecord(text)) {
            long line = lines.remove();
            if (line > 1) {
                List<String> cells = record.getFields();
                boolean padded = cells.size() > 3 && cells.stream().skip(3).allMatch(String::isEmpty);
                habit |= padded && records.isEmpty();
                boolean fits = cells.size() == 3 || (padded && habit);
                records.add(line + " " + (fits ? cells.subList(0, 3) : "bad"));
            }
        }
        return records;
    }

    private static String describe(Reading.Result result) {
        return result.line() + " "
                + (result.values() == null
                        ? "bad"
                        : result.values().stream()
                                .map(value -> Objects.toString(value, ""))
                                .toList());
    }

    /** Leaves out a lone CR inside quotes, after which FastCSV 4.1.0 misses the next LF. */
    private static String cell(Random random, String delimiter) {
        return switch (random.nextInt(5)) {
            case 0 -> "";
            case 1, 2 -> "x" + word(random, 9, "y", "é", "😀", " ", "\"");
            default -> '"' + word(random, 6, "x", "李", "\"\"", delimiter, ",", "\n", "\r\n") + '"';
        };
    }

    private static String word(Random random, int longest, String... pieces) {
        StringBuilder word = new StringBuilder();
        for (int i = random.nextInt(longest + 1); i > 0; i--) {
            word.append(pick(random, pieces));
        }
        return word.toString();
    }

    private static String pick(Random random, String... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
