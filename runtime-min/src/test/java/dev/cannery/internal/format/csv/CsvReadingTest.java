package dev.cannery.internal.format.csv;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cannery.api.data.Column;
import dev.cannery.api.data.Schema;
import dev.cannery.api.data.Type;
import dev.cannery.internal.file.Chunk;
import dev.cannery.internal.file.MemoryFile;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class CsvReadingTest {
    private static final Schema SCHEMA = Schema.of(new Column("id", Type.INT), new Column("name", Type.STRING));
    private static final Schema SECRET = Schema.of(new Column("id", Type.INT), new Column("pin", Type.INT, true));

    @Test
    void theHeaderIsFoundUnderTitlesWithStrayQuotes() throws Exception {
        assertReads(Map.of(), "\"Report\r\nname\r\n\r\nNAME ;x; Id\r\na,b;;1\r\n", "5 [1, a,b]");
    }

    @Test
    void anExactNameOutranksALooseOne() throws Exception {
        assertReads(Map.of(), "ID,id,name\n1,2,a\n", "2 [2, a]");
        assertStops(Map.of(), "id,name,id\n", "in:1: the header names the column 'id' twice");
        assertStops(Map.of(), "title\nid,nome\n", "in:2: missing column 'name'; the header has 'id', 'nome'");
    }

    @Test
    void linesAreSkippedAtBothEnds() throws Exception {
        assertReads(
                Map.of("skipRows", 2, "header", false, "skipFooter", 2),
                "\"one\r\ntwo\r\n1;a\r\n2;\"b\nc\"\r\nTotal\r\n\r\nEnd;\"of\nfile\"\r\n\r\n",
                "3 [1, a]",
                "4 [2, b\nc]");
    }

    @Test
    void otherPunctuationCanBeDeclared() throws Exception {
        assertReads(
                Map.of("rowDelimiter", "~~", "quote", "'"),
                "id,name~~1,'a~~''b'~~2,c\nd~~3,\"e\n",
                "1 [1, a~~'b]",
                "1 [2, c\nd]",
                "2 [3, \"e]");
        assertReads(Map.of("quote", ""), "id,name\n1,\"a\n2,b\"\n", "2 [1, \"a]", "3 [2, b\"]");
    }

    @Test
    void everyKindOfLineEndCountsInsideQuotesToo() throws Exception {
        assertReads(Map.of(), "id,name\r1,\"\ra\"\n2,\"b\r\n\"\r\n3,c\r", "2 [1, \ra]", "4 [2, b\r\n]", "6 [3, c]");
    }

    @Test
    void aNullValueMayLookLikeANumber() throws Exception {
        assertReads(
                Map.of("nullValues", List.of("-999")),
                "id,name\n-999,-999\n1,\"-999\"\n",
                "2 [null, null]",
                "3 [1, -999]");
        assertReads(Map.of("nullValues", List.of("?")), "id,name\n?,a\n1,?\n", "2 [null, a]", "3 [1, null]");
    }

    @Test
    void emptyRowsAreCountedOrKept() throws Exception {
        String text = "id,name\n\n,\n  \n,\"\"\n";
        Reading reading = new Reading(SCHEMA, Map.of());
        assertThat(reading.of(text, 100, 1)).map(Reading.Result::text).containsExactly(",\"\"\n");
        assertThat(reading.run.counts).isEqualTo(Map.of("blank rows left out", 3L));
        assertReads(
                Map.of("keepEmptyRows", true),
                text,
                "2 [null, null]",
                "3 [null, null]",
                "4 [null, null]",
                "5 [null, ]");
    }

    @Test
    void anOpenQuoteCostsOneRowOnlyIfItSwallowsNoOther() throws Exception {
        assertReads(Map.of(), "id,name\n1,\"a\n", "2 name: expected a closing quote, but the file ends <1,\"a>");
        assertStops(Map.of(), "id,name\n1,\"a\n2,b\n", "in:2: the quote that opens cell 2 is never closed");
        assertStops(Map.of("skipFooter", 1), "id,name\n1,\"a\n2,b\nTotal\n", "in:2: the quote");
    }

    @Test
    void sensitiveValuesStayOutOfRejects() throws Exception {
        assertThat(new Reading(SECRET, Map.of()).of("pin,id\nhush,1\n4711,x\n1,4711,2\n", 100, 1))
                .map(Reading.Result::text)
                .noneMatch(text -> text.contains("hush") || text.contains("4711"))
                .map(text -> text.substring(text.indexOf('<')))
                .containsExactly("<***,1>", "<***,x>", "<***>");
        assertThatThrownBy(() -> new Reading(SECRET, Map.of()).of("1,4711\n", 100, 1))
                .message()
                .doesNotContain("4711");
    }

    @Test
    void aRecordLongerThanAChunkIsReadUpToTheLimit() throws Exception {
        String name = "x".repeat(3 << 20);
        assertThat(new Reading(SCHEMA, Map.of()).of("id,name\n1," + name + "\n2,b\n", 1 << 16, 2))
                .map(result -> result.values().get(1).toString().length())
                .containsExactly(name.length(), 1);
        assertThatThrownBy(() -> new Reading(SCHEMA, Map.of())
                        .of("id,name\n1,a\n2,\"" + "x".repeat(Chunk.RECORD_LIMIT), 1 << 16, 1))
                .hasMessageContaining(
                        "in:3: this record is too long: it reaches the limit of 64 MiB; a quote in it is never closed");
    }

    @Test
    void otherEncodingsAreNamedWithTheirLine() {
        for (String text : List.of("id,name\n1,a\n2,é\n", "\n\nid,nâme\n")) {
            MemoryFile file = new MemoryFile(text.getBytes(StandardCharsets.ISO_8859_1));
            assertThatThrownBy(() -> new Reading(SCHEMA, Map.of()).of(file, 8, 1))
                    .hasMessageContainingAll("in:3: ", "encoding");
        }
    }

    @Test
    void utf16ThatPassesForUtf8NamesTheOption() {
        MemoryFile file = new MemoryFile("имя,id,name\n".getBytes(StandardCharsets.UTF_16LE));
        assertThatThrownBy(() -> new Reading(SCHEMA, Map.of()).of(file, 8, 1)).hasMessageContaining("'encoding'");
    }

    private static void assertReads(Map<String, ?> options, String text, String... expected) throws Exception {
        for (int size = 2; size < text.length() + 2; size++) {
            assertThat(new Reading(SCHEMA, options).of(text, size, 1))
                    .map(result -> result.line() + " " + (result.values() == null ? result.text() : result.values()))
                    .as("in chunks of %d", size)
                    .containsExactly(expected);
        }
    }

    private static void assertStops(Map<String, ?> options, String text, String message) {
        for (int size : new int[] {2, 9, 1000}) {
            assertThatThrownBy(() -> new Reading(SCHEMA, options).of(text, size, 1))
                    .hasMessageContaining(message);
        }
    }
}
