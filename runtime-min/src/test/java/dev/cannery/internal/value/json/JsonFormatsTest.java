package dev.cannery.internal.value.json;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cannery.api.data.Cell;
import dev.cannery.api.data.Column;
import dev.cannery.api.data.Schema;
import dev.cannery.api.data.Table;
import dev.cannery.api.data.Type;
import dev.cannery.api.run.RunException;
import dev.cannery.internal.file.TextInputFormat;
import dev.cannery.internal.format.json.JsonInputFormat;
import dev.cannery.internal.format.json.JsonLinesInputFormat;
import dev.cannery.internal.value.text.TextValues;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JsonFormatsTest {
    private static final Table TABLE = new Table("t", Schema.of(new Column("id", Type.INT)));

    /** Reads at many sizes of chunk, which must all agree. In the text, ' stands for " and ~ for LF. */
    private static List<String> read(TextInputFormat format, String root, String text) throws Exception {
        Set<List<String>> results = new HashSet<>();
        for (int size : new int[] {4, 5, 7, 11, 16, 23, 1 << 16}) {
            try {
                results.add(new FormatRun(TABLE)
                        .read(format, root, text.replace('\'', '"').replace('~', '\n'), size));
            } catch (RunException e) {
                results.add(List.of(e.getMessage()));
            }
        }
        assertThat(results).hasSize(1);
        return results.iterator().next();
    }

    @Test
    void aBrokenLineIsOneBadRow() throws Exception {
        assertThat(read(
                        new JsonLinesInputFormat(),
                        null,
                        "{'id':1}\r~{'id':~2}~ ~[4]\r{'id':5} {}~{'id':NaN}~ {'ID ':'6'} "))
                .map(line -> line.split(" ! ")[0])
                .containsExactly("in:1 {\"id\":1}", "in:2", "in:3", "in:5", "in:6", "in:7", "in:8 {\"id\":6}");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
                | ~[~{'id':1,'x':'\\'}é'},~~{'id':~2}~]~                         | 3 | 5
                | {'id':1}{'id':2}                                                | 1 | 1
                | {~'id':1~}~{'id':2}~                                            | 1 | 4
            a.b | {'é':[[{'b':[9]}]],~'a':{'c':'[','b':[~{'id':1},{'id':2}],'d':'李李李李李李李李'},~'e':[{'id':3}]}~ | 3 | 3
            """)
    void readsDocuments(String root, String text, int firstLine, int secondLine) throws Exception {
        assertThat(read(new JsonInputFormat(), root, text))
                .containsExactly("in:" + firstLine + " {\"id\":1}", "in:" + secondLine + " {\"id\":2}");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
              | [{'id':1},~{'id':2}    | in:2: | ends before
              | [{'id':1},~{'id':      | in:2: | ends inside
              | [{'id':1}~{'id':2}]    | in:2: | expected ','
              | [{'id':1},]            | in:1: | expected an object
              | [,{'id':1}]            | in:1: | expected an object
              | [{'id':1}]~[]          | in:2: | text follows
              | {'id':1},{'id':2}      | in:1: | expected an object
            a | {'b':[],'a':null}      | in:1: | arrays at: b
            a | {'a':[],~'a':[]}       | in:2: | twice
            a | {'a':[{'id':1}]        | in:1: | ends before
            a | {'a':[]}~{'a':[]}      | in:2: | text follows
            a | {'a':[]} tru           | in:1: | invalid JSON
            a | {~'x':oops,~'a':[]}    | in:2: | invalid JSON
            """)
    void aBrokenDocumentStopsTheRun(String root, String text, String place, String cause) throws Exception {
        assertThat(read(new JsonInputFormat(), root, text))
                .singleElement()
                .asString()
                .startsWith(place)
                .contains(cause);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {'id':NaN}     | in quotes
            {'id':1        | ends too soon
            {'id':1 'a':2} | expecting comma
            {'id':oops}    | a word must be in quotes
            [              | its format is json
            """)
    void namesTheCauseOfInvalidJson(String text, String cause) throws Exception {
        assertThat(read(new JsonLinesInputFormat(), null, text))
                .singleElement()
                .asString()
                .contains("invalid JSON", cause);
    }

    @Test
    void anElementThatDoesNotFitIsOneBadRow() throws Exception {
        assertThat(read(new JsonInputFormat(), null, "[7,~{'id':'x'},null,~{'id':3}]"))
                .map(line -> line.split(" ! ")[0])
                .containsExactly("in:1", "in:2", "in:2", "in:3 {\"id\":3}");
    }

    @Test
    void aRepeatedKeyLosesNoValue() throws Exception {
        assertThat(read(new JsonLinesInputFormat(), null, "{'id':null,'id':2}~{'ID':1,'Id':2}"))
                .hasSize(2)
                .allMatch(line -> line.contains("repeated"));
        assertThat(read(new JsonLinesInputFormat(), null, "{'ID':'x','id':2}")).containsExactly("in:1 {\"id\":2}");
        assertThatThrownBy(() -> TextValues.parse("{\"1\":1,\"01\":2}", Cell.of(Type.map(Type.INT, Type.INT))))
                .hasMessageContaining("repeated");
    }

    @Test
    void holdsItsLimitsInUndeclaredKeysToo() throws Exception {
        String deepest = "[".repeat(999) + "]".repeat(999);
        assertThat(read(new JsonLinesInputFormat(), null, "{'x':" + deepest + "}"))
                .containsExactly("in:1 {\"id\":null}");
        assertThat(read(new JsonLinesInputFormat(), null, "{'x':[" + deepest + "]}")
                        .get(0))
                .contains("nested");
        assertThat(read(new JsonLinesInputFormat(), null, "{'x':" + "1".repeat(1001) + "}")
                        .get(0))
                .contains("1,000 characters");
    }

    @Test
    void namesUndeclaredKeysByTheirPaths() throws Exception {
        FormatRun run = new FormatRun(
                new Table("t", Schema.of(new Column("a", Type.array(Type.struct(new Column("b", Type.INT)))))));
        run.read(new JsonLinesInputFormat(), null, "{\"z\":1,\"a\":[{\"c\":2}]}", 64);
        assertThat(run.notes).containsExactly("undeclared key ignored: z", "undeclared key ignored: a.c");
    }

    @Test
    void hidesSensitiveValuesInRejects() throws Exception {
        Table table = new Table("t", Schema.of(new Column("id", Type.INT), new Column("pin", Type.STRING, true)));
        List<String> lines = new FormatRun(table)
                .read(
                        new JsonLinesInputFormat(),
                        null,
                        "{\"PIN\": \"s3cret\", \"id\":\"x\"}\n{\"pin\":s3cret}\n[\"s3cret\"]",
                        64);
        assertThat(lines).hasSize(3).noneMatch(line -> line.contains("s3cret"));
        assertThat(lines.get(0)).endsWith("{\"PIN\": \"***\", \"id\":\"x\"}");
    }

    @Test
    void writesWhatReadsBackTheSame() {
        Type type = Type.struct(
                new Column("a\"", Type.STRING),
                new Column("n", Type.array(Type.DOUBLE)),
                new Column("m", Type.map(Type.TIMESTAMP, Type.BYTES)),
                new Column("j", Type.JSON));
        String json = """
                {"a\\"":"\\u0000\\u001f\\n\\\\/é😀 and a longer tail","n":["NaN","-Infinity",1e+21,null],\
                "m":{"2024-03-05T14:30:00.5":"NULL","0001-01-01T00:00:00":""},"j":{"k":1.50,"k":"\\u00e9 x"}}""";
        Cell cell = Cell.of(type);
        TextValues.parse(json.replace(",\"", ", \""), cell);
        assertThat(JsonValues.format(cell)).isEqualTo(json);
    }
}
