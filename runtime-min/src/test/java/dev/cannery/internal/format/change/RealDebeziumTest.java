package dev.cannery.internal.format.change;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cannery.api.data.Column;
import dev.cannery.api.data.Schema;
import dev.cannery.api.data.Table;
import dev.cannery.api.data.Type;
import dev.cannery.internal.value.json.FormatRun;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Reads what Debezium really wrote; the README beside the files says how. In expected rows, ' stands for ". */
class RealDebeziumTest {
    private static final String SCHEMALESS = "schemaless.jsonl";
    private static final String WITH_SCHEMA = "with-schema.jsonl";

    private static FormatRun column(String name, Type type) {
        Schema schema = Schema.of(new Column("id", Type.INT.notNull()), new Column(name, type));
        return new FormatRun(new Table("t", schema, List.of("id"), true, true));
    }

    private static String read(FormatRun run, String file, int line) throws Exception {
        try (InputStream in = RealDebeziumTest.class.getResourceAsStream(file)) {
            String message =
                    new String(in.readAllBytes(), UTF_8).lines().toList().get(line - 1);
            List<String> rows = run.read(new ChangeInputFormat.Debezium(), null, message, 1 << 16);
            return String.join("; ", rows).replace("in:1 ", "").replace('"', '\'');
        }
    }

    @Test
    void aDeleteWithoutItsOldRowInventsNoValue() throws Exception {
        for (String file : List.of(SCHEMALESS, WITH_SCHEMA)) {
            assertThat(read(column("status", Type.STRING), file, 1)).isEqualTo("delete? {'id':1,'status':null}");
            assertThat(read(column("n", Type.INT.notNull()), file, 1)).isEqualTo("delete? {'id':1,'n':null}");
        }
    }

    @Test
    void aWholeRowOfBlanksIsTrustedInAnUpdateOrIfTheSourceSaysSo() throws Exception {
        assertThat(read(column("n", Type.INT), SCHEMALESS, 9)).startsWith("update_before {'id':1,'n':0}");
        assertThat(read(column("n", Type.INT), SCHEMALESS, 11)).isEqualTo("delete? {'id':1,'n':null}");
        assertThat(read(column("n", Type.INT).with("wholeOldRows", true), SCHEMALESS, 11))
                .isEqualTo("delete {'id':1,'n':0}");
    }

    static Stream<Column> largeColumns() {
        return Stream.of(
                new Column("body", Type.STRING),
                new Column("raw", Type.BYTES),
                new Column("doc", Type.JSON),
                new Column("h", Type.STRING),
                new Column("tags", Type.array(Type.STRING)),
                new Column("ints", Type.array(Type.INT)),
                new Column("longs", Type.array(Type.BIGINT)),
                new Column("ids", Type.array(Type.STRING)),
                new Column("raws", Type.array(Type.BYTES)),
                new Column("days", Type.array(Type.DATE)),
                new Column("docs", Type.JSON));
    }

    @ParameterizedTest
    @MethodSource("largeColumns")
    void noPlaceholderPassesForAValue(Column column) throws Exception {
        assertThat(read(column(column.name(), column.type()), SCHEMALESS, 2))
                .startsWith("! " + column.name())
                .contains("REPLICA IDENTITY FULL");
    }

    @Test
    void infinityIsNoDate() throws Exception {
        for (int line : List.of(3, 4)) {
            for (String name : List.of("at", "at3")) {
                FormatRun nanos = column(name, Type.TIMESTAMP).with("formats", Map.of(name, "epoch_nanos"));
                assertThat(read(nanos, SCHEMALESS, line)).contains("PostgreSQL's infinity");
                assertThat(read(column(name, Type.TIMESTAMP), SCHEMALESS, line)).contains("PostgreSQL's infinity");
            }
            assertThat(read(column("atz", Type.TIMESTAMP_TZ), SCHEMALESS, line)).startsWith("! atz");
            assertThat(read(column("day", Type.DATE), SCHEMALESS, line)).startsWith("! day");
        }
        assertThat(read(column("at", Type.TIMESTAMP), WITH_SCHEMA, 2)).contains("PostgreSQL's infinity");
        assertThat(read(column("ats", Type.array(Type.TIMESTAMP)), SCHEMALESS, 7))
                .contains("PostgreSQL's infinity");
    }

    @Test
    void aSchemaOrAFormatSettlesTheUnit() throws Exception {
        String right = "insert {'id':3,'at':'1970-01-20T10:00:00'}";
        assertThat(read(column("at", Type.TIMESTAMP), WITH_SCHEMA, 3)).isEqualTo(right);
        assertThat(read(column("at", Type.TIMESTAMP).with("formats", Map.of("at", "epoch_micros")), SCHEMALESS, 5))
                .isEqualTo(right);
        assertThat(read(column("at3", Type.TIMESTAMP), SCHEMALESS, 5)).contains("unclear", "formats");
    }

    @Test
    void elementsAreSpeltAsColumnsAre() throws Exception {
        assertThat(read(column("ats", Type.array(Type.TIMESTAMP)), WITH_SCHEMA, 4))
                .endsWith("['2024-03-05T14:30:00']}");
        assertThat(read(column("days", Type.array(Type.DATE)), SCHEMALESS, 6)).endsWith("['2024-03-05']}");
        assertThat(read(column("prices", Type.array(Type.decimal(8, 2))), WITH_SCHEMA, 4))
                .endsWith("[12.50]}");
    }
}
