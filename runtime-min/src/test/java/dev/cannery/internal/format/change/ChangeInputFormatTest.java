package dev.cannery.internal.format.change;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cannery.api.data.Buffer;
import dev.cannery.api.data.Column;
import dev.cannery.api.data.Row;
import dev.cannery.api.data.RowKind;
import dev.cannery.api.data.Schema;
import dev.cannery.api.data.Table;
import dev.cannery.api.data.Type;
import dev.cannery.api.run.ChangePairs;
import dev.cannery.internal.file.TextInputFormat;
import dev.cannery.internal.file.TextOutputFormat;
import dev.cannery.internal.value.json.FormatRun;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** In this test's JSON, ' stands for ". */
class ChangeInputFormatTest {
    private static final Table TABLE = table(Type.INT);
    private static final TextInputFormat DEBEZIUM = new ChangeInputFormat.Debezium();

    private static Table table(Type value) {
        return new Table(
                "shop.t",
                Schema.of(new Column("id", Type.INT.notNull()), new Column("v", value)),
                List.of("id"),
                true,
                true);
    }

    private static List<String> read(TextInputFormat format, Table table, String text) throws Exception {
        return new FormatRun(table)
                .read(format, null, text.replace('\'', '"'), 64).stream()
                        .map(line -> line.replace('"', '\''))
                        .toList();
    }

    @Test
    void readsDebezium() throws Exception {
        assertThat(read(DEBEZIUM, TABLE, """
                {'before':null,'after':{'id':1,'v':4},'op':'r'}
                null
                {'schema':null,'payload':null}
                {'payload':{'ddl':'alter table t','source':{}}}
                {'payload':{'before':{'id':1,'v':null},'after':{'ID':2},'op':'u'}}
                {'before':null,'after':{'id':2,'v':5},'op':'u'}
                {'before':{'id':2},'after':null,'op':'d'}
                """))
                .containsExactly(
                        "in:1 insert {'id':1,'v':4}",
                        "in:5 update_before {'id':1,'v':null}",
                        "in:5 update_after {'id':2,'v':null}",
                        "in:6 update_before? {'id':2,'v':null}",
                        "in:6 update_after {'id':2,'v':5}",
                        "in:7 delete? {'id':2,'v':null}");
    }

    @Test
    void onlyPostgresqlFillsADeleteWithZeros() throws Exception {
        assertThat(read(DEBEZIUM, TABLE, """
                {'before':{'id':1,'v':0},'op':'d','source':{'connector':'postgresql'}}
                {'before':{'id':2,'v':0},'op':'d','source':{'connector':'mysql'}}
                {'before':{'id':3,'v':0},'op':'d'}
                {'before':{'id':4,'v':null},'op':'d'}
                """))
                .containsExactly(
                        "in:1 delete? {'id':1,'v':null}",
                        "in:2 delete {'id':2,'v':0}",
                        "in:3 delete {'id':3,'v':0}",
                        "in:4 delete? {'id':4,'v':null}");
    }

    @Test
    void aBadChangeGivesOnlyTheHalfThatCanBeRead() throws Exception {
        assertThat(read(DEBEZIUM, TABLE, """
                {'before':{'id':1,'v':1},'after':{'id':1,'v':'x'},'op':'u'}
                {'before':null,'after':null,'op':'d'}
                {'after':null,'op':'c'}
                {'id':1}
                {'before':null,'after':{'id':1,'v':'__debezium_unavailable_value'},'op':'u'}
                """))
                .hasSize(6)
                .filteredOn(line -> !line.contains(" ! "))
                .containsExactly("in:1 delete {'id':1,'v':1}");
        assertThatThrownBy(() -> read(DEBEZIUM, TABLE, "{'op':'t'}")).hasMessageContainingAll("in:1", "truncated");
    }

    static Stream<Object[]> debeziumValues() {
        return Stream.of(
                new Object[] {Type.DATE, "", "19787", "'2024-03-05'"},
                new Object[] {Type.TIME, "", "52200000000", "'14:30:00'"},
                new Object[] {Type.TIME, "io.debezium.time.Time", "52200000", "'14:30:00'"},
                new Object[] {Type.TIME, "", "52200000", "unclear"},
                new Object[] {Type.TIMESTAMP, "", "1709649000123", "'2024-03-05T14:30:00.123'"},
                new Object[] {Type.TIMESTAMP, "", "1709649000123456", "'2024-03-05T14:30:00.123456'"},
                new Object[] {Type.TIMESTAMP, "", "1709649000123456789", "'2024-03-05T14:30:00.123456789'"},
                new Object[] {Type.TIMESTAMP, "", "157766400000000", "unclear"},
                new Object[] {Type.TIMESTAMP, "", "1000000", "unclear"},
                new Object[] {Type.TIMESTAMP, "", "-1", "unclear"},
                new Object[] {Type.TIMESTAMP, "", "0", "'1970-01-01T00:00:00'"},
                new Object[] {Type.TIMESTAMP, "", "-86400000000", "unclear"},
                new Object[] {Type.TIMESTAMP, "", "86400000000", "unclear"},
                new Object[] {Type.TIMESTAMP, "", "5097600000000", "unclear"},
                new Object[] {Type.TIMESTAMP, "io.debezium.time.MicroTimestamp", "-1", "'1969-12-31T23:59:59.999999'"},
                new Object[] {Type.decimal(6, 2), "org.apache.kafka.connect.data.Decimal", "'z8c='", "-123.45"},
                new Object[] {Type.decimal(6, 2), "", "{'scale':1,'value':'MDk='}", "1234.50"},
                new Object[] {Type.JSON, "io.debezium.data.Json", "'[1, 2]'", "[1,2]"});
    }

    @ParameterizedTest
    @MethodSource("debeziumValues")
    void readsDebeziumsOwnSpellings(Type type, String name, String value, String expected) throws Exception {
        String schema = "{'fields':[{'field':'after','fields':[{'field':'v','name':'" + name
                + "','parameters':{'scale':'2'}}]}]}";
        assertThat(read(
                        DEBEZIUM,
                        table(type),
                        "{'schema':" + schema + ",'payload':{'op':'c','after':{'id':1,'v':" + value + "}}}"))
                .singleElement()
                .asString()
                .contains(expected.equals("unclear") ? expected : "insert {'id':1,'v':" + expected + "}");
    }

    @ParameterizedTest
    @CsvSource({
        "timestamp, 1709649000123456, 1728000000000",
        "timestamp, 1728000000000, 1709649000123456",
        "time, 52200000000000, 60000000000"
    })
    void aColumnWhoseNumbersLookLikeTwoUnitsStopsTheRun(String type, long first, long second) {
        String text =
                "{'op':'c','after':{'id':1,'v':%d}}\n{'op':'c','after':{'id':2,'v':%d}}\n".formatted(first, second);
        for (int chunkSize : List.of(2, 1000)) {
            FormatRun run = new FormatRun(table(type.equals("time") ? Type.TIME : Type.TIMESTAMP));
            assertThatThrownBy(() -> run.read(DEBEZIUM, null, text.replace('\'', '"'), chunkSize))
                    .hasMessageContainingAll("column 'v' is unclear", "epoch_micros", "formats");
        }
    }

    @Test
    void aUnitThatWasJudgedBySizeIsNamedInTheSummary() throws Exception {
        FormatRun run = new FormatRun(table(Type.TIMESTAMP));
        run.read(
                DEBEZIUM,
                null,
                "{'op':'u','before':{'id':1,'v':0},'after':{'id':1,'v':1709649000123456}}".replace('\'', '"'),
                64);
        assertThat(run.notes).singleElement().asString().startsWith("column 'v' is read as epoch_micros");
    }

    @Test
    void canalSpellsBytesAsLatin1() throws Exception {
        TextInputFormat canal = new ChangeInputFormat.Canal();
        String message = "{'type':'INSERT','data':[{'id':'1','v':'%s'}]}";
        assertThat(read(canal, table(Type.BYTES), message.formatted("a\u00ff\\u0000")))
                .containsExactly("in:1 insert {'id':1,'v':'Yf8A'}");
        assertThat(read(canal, table(Type.BYTES), message.formatted("\u20ac")))
                .singleElement()
                .asString()
                .contains("ISO-8859-1");

        Row row = new Row(table(Type.BYTES).schema());
        row.cell(0).setValue(1);
        row.cell(1).setValue(new byte[] {'a', -1});
        Buffer out = new Buffer(64);
        new ChangeWriter(MessageDialect.CANAL, table(Type.BYTES)).write(null, row, out);
        assertThat(out.toString()).contains("\"v\":\"a\u00ff\"");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "true | 'type':'TRUNCATE','isDdl':true | was truncated",
                "true | 'type':'ERASE','isDdl':true | was dropped",
                "true | 'type':'ALTER','isDdl':true,'sql':'ALTER TABLE t DROP PARTITION p1' | lost the rows",
                "false | 'type':'table-drop' | was dropped"
            })
    void ddlThatRemovesRowsStopsTheRunIfTheTableIsOurs(boolean canal, String members, String cause) throws Exception {
        TextInputFormat format = canal ? new ChangeInputFormat.Canal() : new ChangeInputFormat.Maxwell();
        String message = ("{'database':'shop','table':'t'," + members + "}").replace('\'', '"');
        assertThatThrownBy(() -> read(format, TABLE, message)).hasMessageContaining("in:1: table 'shop.t' " + cause);
        assertThat(new FormatRun(TABLE).with("fromTable", "u").read(format, null, message, 64))
                .isEmpty();
    }

    static Stream<Object[]> messagesOfATable() {
        return Stream.of(
                new Object[] {
                    DEBEZIUM, "{'op':'c','source':{'db':'%s','schema':'public','table':'%s'},'after':{'id':%s}}\n"
                },
                new Object[] {
                    new ChangeInputFormat.Canal(), "{'type':'INSERT','database':'%s','table':'%s','data':[{'id':%s}]}\n"
                },
                new Object[] {
                    new ChangeInputFormat.Maxwell(), "{'type':'insert','database':'%s','table':'%s','data':{'id':%s}}\n"
                });
    }

    @ParameterizedTest
    @MethodSource("messagesOfATable")
    void takesTheChangesOfOneTable(TextInputFormat format, String message) throws Exception {
        String text = (message.formatted("shop", "cart", "true")
                        + message.formatted("shop", "t", 2)
                        + message.formatted("test", "t", 3))
                .replace('\'', '"');
        assertThatThrownBy(() -> read(format, TABLE, text)).hasMessageContainingAll("in:2", "cart", "source's 'table'");
        assertThatThrownBy(() -> new FormatRun(TABLE).with("fromTable", "t").read(format, null, text, 64))
                .hasMessageContainingAll("in:3", "'test.");
        assertThat(new FormatRun(TABLE).with("fromTable", "Shop.T").read(format, null, text, 64))
                .containsExactly("in:2 insert {\"id\":2,\"v\":null}");
    }

    @Test
    void takesTheCommitTime() throws Exception {
        List<Instant> times = new ArrayList<>();
        FormatRun run =
                new FormatRun(TABLE).onRow(row -> times.add(row.envelope().eventTime()));
        run.read(
                DEBEZIUM, null, "{'op':'c','after':{'id':1},'ts_ms':9,'source':{'ts_ms':2000}}".replace('\'', '"'), 64);
        run.read(
                new ChangeInputFormat.Canal(),
                null,
                "{'type':'INSERT','data':[{'id':'1'}],'ts':9,'es':2000}".replace('\'', '"'),
                64);
        run.read(
                new ChangeInputFormat.Maxwell(),
                null,
                "{'type':'insert','data':{'id':1},'ts':2}".replace('\'', '"'),
                64);
        assertThat(times).hasSize(3).containsOnly(Instant.ofEpochSecond(2));
    }

    @Test
    void everyDialectReadsBackWhatItWrites() throws Exception {
        String history = """
                {'before':null,'after':{'id':1,'v':null},'op':'c'}
                {'before':{'id':1,'v':null},'after':{'id':1,'v':{'k':'x'}},'op':'u'}
                {'before':{'id':1,'v':'a'},'after':{'id':1,'v':'a'},'op':'u'}
                {'before':null,'after':{'id':1,'v':2},'op':'u'}
                {'before':{'id':1,'v':2},'after':null,'op':'d'}
                {'before':{'id':3},'after':null,'op':'d'}
                """.replace('\'', '"');
        TextOutputFormat debezium = new ChangeOutputFormat.Debezium();
        for (var format : Map.of(
                        DEBEZIUM,
                        debezium,
                        new ChangeInputFormat.Canal(),
                        new ChangeOutputFormat.Canal(),
                        new ChangeInputFormat.Maxwell(),
                        new ChangeOutputFormat.Maxwell())
                .entrySet()) {
            assertThat(convert(format.getKey(), debezium, convert(DEBEZIUM, format.getValue(), history)))
                    .as(format.getKey().name())
                    .isEqualTo(history);
        }
    }

    private static String convert(TextInputFormat from, TextOutputFormat to, String text) throws Exception {
        Table table = table(Type.JSON);
        FormatRun run = new FormatRun(table);
        TextOutputFormat.Encoder encoder = to.writing(run.context, null, table).encoder(run.row());
        Buffer out = new Buffer(64);
        run.onRow(row -> {
                    try {
                        encoder.encode(out);
                        if (row.envelope().kind() != RowKind.UPDATE_BEFORE) {
                            encoder.endOfChange(out);
                        }
                    } catch (IOException e) {
                        throw new UncheckedIOException(e);
                    }
                })
                .read(from, null, text, 64);
        return out.toString();
    }

    @Test
    void pairsByKeyAndDeletesFirst() {
        Row row = new Row(TABLE.schema());
        ChangePairs pairs = new ChangePairs(row, TABLE.key());
        for (int id : new int[] {3, -1, 2, -2, -4}) {
            row.cell(0).setValue(Math.abs(id));
            row.cell(1).setValue(id);
            row.envelope().setKind(id < 0 ? RowKind.UPDATE_BEFORE : RowKind.UPDATE_AFTER);
            pairs.add();
        }
        List<String> changes = new ArrayList<>();
        for (int i = 0; i < 2; i++) {
            pairs.drain((before, after) ->
                    changes.add((before == null ? "" : before.cell(1)) + ">" + (after == null ? "" : after.cell(1))));
        }
        assertThat(changes).containsExactly("-1>", "-4>", ">3", "-2>2");
    }
}
