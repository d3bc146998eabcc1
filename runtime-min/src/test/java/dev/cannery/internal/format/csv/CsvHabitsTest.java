package dev.cannery.internal.format.csv;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cannery.api.data.Column;
import dev.cannery.api.data.Schema;
import dev.cannery.api.data.Type;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** CSV as people and their tools really write it, cut at every byte. */
class CsvHabitsTest {
    private static final Schema TEXTS = Schema.of(new Column("sku", Type.STRING), new Column("label", Type.STRING));
    private static final Schema TYPED = Schema.of(new Column("sku", Type.INT), new Column("label", Type.STRING));
    private static final Schema SINGLE = Schema.of(new Column("label", Type.STRING));
    private static final Map<String, ?> BACKSLASH = Map.of("escape", "\\");

    @Test
    void theHeaderShowsWhichSpacesAreForTheEye() throws Exception {
        assertReads(
                TEXTS,
                Map.of(),
                "sku, label\n1, \"a, \nb\"\n2,  c \n3, \n, \n4,\" d\"\n",
                "[1, a, \nb]",
                "[2, c ]",
                "[3, null]",
                "[4,  d]");
        assertReads(TEXTS, Map.of(), "\"sku\", \"label\"\n\"1\", \"a\"\n", "[1, a]");
        assertReads(TEXTS, Map.of(), "sku | label\n 1  | a b \n", "[1, a b]");
        assertReads(TEXTS, Map.of(), "sku,label\n1, a\n", "[1,  a]");
        assertReads(TEXTS, Map.of(), "sku,x, label\n1, x, a\n", "[1,  a]");
    }

    @ParameterizedTest
    @ValueSource(strings = {"sku,label", "\uFEFFsku,label", "\uFEFF\"sku\",\"label\"", "\"SKU\",Label", "sku,label,"})
    void aRepeatedHeaderIsLeftOutAndCounted(String again) throws Exception {
        for (Schema schema : List.of(TEXTS, TYPED)) {
            assertThat(assertReads(
                            schema, Map.of(), "sku,label\n1,sku\n" + again + "\r\n2,label\n", "[1, sku]", "[2, label]"))
                    .isEqualTo(Map.of("repeated headers left out", 1L));
        }
    }

    @Test
    void aHeaderOfNumbersIsKnownAgain() throws Exception {
        Schema years = Schema.of(new Column("2023", Type.INT), new Column("2024", Type.INT));
        assertReads(years, Map.of(), "2023,2024\n1,2\n2023,2024\n2023,4\n", "[1, 2]", "[2023, 4]");
    }

    @Test
    void aHeaderWithOtherPlacesStopsTheRun() {
        assertStops(TEXTS, "sku,label\n1,a\nlabel,sku\nb,2\n", "in:3: this is the header of another file");
        assertStops(TYPED, "sku,label\n1,a\nsku,size,label\n2,L,\n", "in:3: this is the header of another file");
    }

    @Test
    void oneNameAloneIsAValue() throws Exception {
        assertReads(SINGLE, Map.of(), "label\nlabel\n\uFEFFlabel\nb\n", "[label]", "[b]");
        assertReads(SINGLE, Map.of(), "sku,label\n1,label\nsku,label\n", "[label]");
    }

    @Test
    void aByteOrderMarkBetweenFilesWithoutHeadersIsNoPartOfAValue() throws Exception {
        assertReads(TEXTS, Map.of("header", false), "1,a\n\uFEFF2,b\n\uFEFF\"3\",c\n", "[1, a]", "[2, b]", "[3, c]");
    }

    @Test
    void emptyCellsPastTheLastColumnHoldNothing() throws Exception {
        assertThat(assertReads(
                        TYPED, Map.of(), "sku,label\n1,a,\n2,,,\"\"\n3,c,x\n4\n", "[1, a]", "[2, null]", "bad", "bad"))
                .containsValue(2L);
        assertReads(TYPED, Map.of(), "sku,label,\n1,a\n2,b,\n", "[1, a]", "[2, b]");
        assertReads(TYPED, Map.of("header", false), "1;a;\n2;b;\n", "[1, a]", "[2, b]");
    }

    @Test
    void anEmptyCellPastTheLastColumnIsAShiftUnlessItIsTheHabit() throws Exception {
        assertReads(TEXTS, Map.of(), "sku,label\n1,a\nLee, Kim,\n3,c\n", "[1, a]", "bad", "[3, c]");
        assertReads(TEXTS, Map.of("header", false), "1,a\nLee, Kim,\n", "[1, a]", "bad");
        assertReads(TEXTS, Map.of(), "sku,label\n,,\n1,a\nLee, Kim,\n", "[1, a]", "bad");
        assertReads(TEXTS, Map.of(), "sku,label\n\n1,a,\n2,b\n3,c,", "[1, a]", "[2, b]", "[3, c]");
    }

    @Test
    void anEscapeMakesTextOfPunctuationAndOfNothingElse() throws Exception {
        assertReads(
                TYPED,
                BACKSLASH,
                "sku,label\n1,\"a \\\"b\\\",\n\"\"c\\\\\"\n2,d\\,e\\\r\nf\n\\N,C:\\tmp\n4,\\\"g\n",
                "[1, a \"b\",\n\"c\\]",
                "[2, d,e\r\nf]",
                "[null, C:\\tmp]",
                "[4, \"g]");
        assertReads(
                TYPED,
                Map.of("escape", "\\", "nullValues", List.of("\\N")),
                "sku,label\n1,\\N\n2,\\\\N\n",
                "[1, null]",
                "[2, \\N]");
        assertReads(TYPED, Map.of(), "sku,label\n1,\"C:\\\"\n", "[1, C:\\]");
        assertThat(new Reading(TYPED, Map.of())
                        .of("sku,label\n1,\"a \\\"b\\\"\"\n", 99, 1)
                        .get(0)
                        .text())
                .contains("escape: '\\'");
    }

    @Test
    void strayQuotesDoNotSwallowRows() throws Exception {
        String tabs = "sku\tlabel\n1\t\"a\n\n2\tb\n3\t7\"\n4\td\n";
        assertStops(TEXTS, tabs, "in:2: a quote opens here and closes on line 5");
        assertStops(TYPED, "sku|label\n1|\"\n2|\"\n", "in:2: a quote opens here");
        assertStops(TEXTS, "sku,label\n1,\"a\n2,b\n3,\"c, d\"\n", "in:2: a quote opens here");
        assertReads(TEXTS, Map.of("quote", ""), tabs, "[1, \"a]", "[2, b]", "[3, 7\"]", "[4, d]");
        assertReads(TEXTS, Map.of("quote", "\""), tabs, "[1, a\n\n2\tb\n3\t7]", "[4, d]");
    }

    @Test
    void cellsOfSeveralLinesAreStillRead() throws Exception {
        assertReads(TYPED, Map.of(), "sku,label\n1,\"a\n2,b\"\n", "[1, a\n2,b]");
        assertReads(
                TYPED,
                Map.of(),
                "sku,label\n1,\"Quay 4\nBergen, Norway\"\nx,\"a\nb, c\"\n",
                "[1, Quay 4\nBergen, Norway]",
                "bad");
        assertReads(TEXTS, Map.of(), "sku\tlabel\n1\t\"a\tb\nc\"\n", "[1, a\tb\nc]");
    }

    @Test
    void anAccentMatchesHoweverItIsEncoded() throws Exception {
        assertReads(Schema.of(new Column("gr\u00F6\u00DFe", Type.INT)), Map.of(), "Gro\u0308\u00DFe\n7\n", "[7]");
        assertReads(Schema.of(new Column("e\u0301te\u0301", Type.INT)), Map.of(), "\u00E9t\u00E9\n7\n", "[7]");
    }

    @Test
    void bytesWhoseBase64SpellsNullAreQuoted() {
        Reading reading = new Reading(Schema.of(new Column("b", Type.BYTES)), Map.of());
        assertThat(reading.format(List.of(Base64.getDecoder().decode("NULL")))).isEqualTo("\"NULL\"\n");
    }

    /** Gives the summary's counts, which must be the same for all chunks. */
    private static Map<String, Long> assertReads(Schema schema, Map<String, ?> options, String text, String... expected)
            throws Exception {
        Map<String, Long> counts = null;
        for (int size = 2; size < text.length() + 8; size++) {
            Reading reading = new Reading(schema, options);
            assertThat(reading.of(text, size, 1 + size % 3))
                    .map(result ->
                            result.values() == null ? "bad" : result.values().toString())
                    .as("in chunks of %d", size)
                    .containsExactly(expected);
            counts = counts == null ? reading.run.counts : counts;
            assertThat(reading.run.counts).isEqualTo(counts);
        }
        return counts;
    }

    private static void assertStops(Schema schema, String text, String message) {
        for (int size = 2; size < text.length() + 8; size++) {
            int chunkSize = size;
            assertThatThrownBy(() -> new Reading(schema, Map.of()).of(text, chunkSize, 1))
                    .hasMessageContaining(message);
        }
    }
}
