package dev.cannery.internal.value.json;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cannery.api.data.Column;
import dev.cannery.api.data.Schema;
import dev.cannery.api.data.Table;
import dev.cannery.api.data.Type;
import dev.cannery.internal.format.json.JsonInputFormat;
import dev.cannery.internal.format.json.JsonLinesInputFormat;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WrappersTest {
    private static final Table TABLE =
            new Table("t", Schema.of(new Column("sku", Type.INT), new Column("caf\u00E9", Type.STRING)));

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            json  | {"n":1,"items":[{"sku":1}]}                     | root: items
            json  | {"page":{"hits":[{"SKU":1}]}}~~                 | root: page.hits
            json  | {"sku":7,"items":[{"sku":1,"caf\u00E9":"a"}]}   | root: items
            json  | {"n":0,"items":[]}~                             | none of the declared keys
            json  | [{"items":[{"sku":1}]}]                         | its array 'items'
            jsonl | ~{"items":[{"sku":1}]}~{"items":[{"sku":2}]}~   | in:2: the declared keys
            """)
    void aWrapperIsNoRow(String format, String text, String message) {
        for (int size = 2; size < text.length() + 4; size++) {
            int chunkSize = size;
            assertThatThrownBy(() -> read(format, text, chunkSize)).hasMessageContainingAll(message, "root");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            json  | {"other":1}~{"sku":2}                           | null,null 2,null
            json  | {"sku":1,"parts":[{"sku":5}]}                   | 1,null
            jsonl | {"sku":1,"parts":[{"sku":5,"caf\u00E9":"a"}]}   | 1,null
            jsonl | {"other":[1]}                                   | null,null
            jsonl | {"cafe\u0301":"a"}~\uFEFF{"sku":2}              | null,a 2,null
            """)
    void aRowMayLackKeys(String format, String text, String rows) throws Exception {
        for (int size = 2; size < text.length() + 4; size++) {
            assertThat(read(format, text, size))
                    .map(line -> line.replaceAll("^\\S+ |\"[^\"]*\":|[\"{}]", ""))
                    .containsExactly(rows.split(" "));
        }
    }

    private static List<String> read(String format, String text, int chunkSize) throws Exception {
        return new FormatRun(TABLE)
                .read(
                        format.equals("json") ? new JsonInputFormat() : new JsonLinesInputFormat(),
                        null,
                        text.replace('~', '\n'),
                        chunkSize);
    }
}
