package dev.cannery.parquet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cannery.api.data.BadRowException;
import dev.cannery.api.data.Schema;
import dev.cannery.internal.value.text.TextValues;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WriteTest {
    @TempDir
    Path folder;

    @Test
    void duckDbSeesOurTypesAndValues() throws Exception {
        Path file = Parquet.write(
                folder.resolve("a.parquet"),
                "a: tinyint, b: bigint unsigned, c: float, d: decimal(9,2), e: decimal(38,1), f: bytes, g: date, h: time,"
                        + " i: timestamp, j: timestamp_tz, k: json, l: array<int>, m: map<string,struct<x: boolean>>",
                """
                {"a":-128,"b":18446744073709551615,"c":0.1,"d":-0.05,"e":-1.5,"f":"/w==","g":"0001-01-01",
                 "h":"23:59:59.999999","i":"9999-12-31T23:59:59.5","j":"1970-01-01T02:00:01+02:00","k":{"n":1.0},
                 "l":[1,null],"m":{"é":{"x":true}}}""");
        assertThat(Duck.query("SELECT typeof(COLUMNS(*)) FROM '" + file + "'"))
                .containsExactly("TINYINT|UBIGINT|FLOAT|DECIMAL(9,2)|DECIMAL(38,1)|BLOB|DATE|TIME|TIMESTAMP"
                        + "|TIMESTAMP WITH TIME ZONE|JSON|INTEGER[]|MAP(VARCHAR, STRUCT(x BOOLEAN))");
        assertThat(Duck.query("SELECT COLUMNS(* EXCLUDE j)::text, epoch_us(j) FROM '" + file + "'"))
                .containsExactly("-128|18446744073709551615|0.1|-0.05|-1.5|\\xFF|0001-01-01|23:59:59.999999"
                        + "|9999-12-31 23:59:59.5|{\"n\":1.0}|[1, NULL]|{é={'x': true}}|1000000");
    }

    @Test
    void statisticsFollowEachTypesOrder() throws Exception {
        Path file = Parquet.write(
                folder.resolve("a.parquet"),
                "a: int, b: int unsigned, c: bigint unsigned, d: double, e: float, f: decimal(30,1), g: string, h: double",
                """
                {"a":5,"b":4294967295,"c":1,"d":-1.5,"e":0,"f":-2,"g":"z","h":1}""",
                """
                {"a":-5,"b":1,"c":18446744073709551615,"d":-2.5,"e":2,"f":300,"g":"é","h":"NaN"}""",
                """
                {"f":-300,"g":"ab"}""");
        assertThat(Duck.query("SELECT stats_min_value, stats_max_value, stats_null_count FROM parquet_metadata('" + file
                        + "') ORDER BY column_id"))
                .containsExactly(
                        "-5|5|1",
                        "1|4294967295|1",
                        "1|18446744073709551615|1",
                        "-2.5|-1.5|1",
                        "-0.0|2.0|1",
                        "-300.0|300.0|0",
                        "ab|é|0",
                        "null|null|1");
    }

    @Test
    void aDictionaryIsKeptWhileItPays() throws Exception {
        Path file = folder.resolve("a.parquet");
        Schema schema = Parquet.schema("few: string, many: int, later: int, texts: string, sparse: boolean");
        List<String> written = Parquet.write(file, schema, "snappy", "micros", 150_000, (row, number) -> {
            row.cell(0).setValue("a text of more than fifteen bytes ".substring(number % 30));
            row.cell(1).setValue(-number);
            row.cell(2).setValue(number < 50_000 ? number / 700 : number);
            row.cell(3).setValue("a common start " + (number < 50_000 ? 5 : number));
            row.cell(4).setValue(number / 1000 % 3 == 0 ? null : number % 5 == 0);
        });
        assertThat(Parquet.read(schema, file).rows.equals(written)).isTrue();
        assertThat(Duck.query("SELECT to_json(t)::text FROM '" + file + "' t").equals(written))
                .isTrue();
        assertThat(Duck.query("SELECT encodings LIKE '%DICTIONARY%', stats_min_value, stats_max_value"
                        + " FROM parquet_metadata('" + file + "') ORDER BY column_id"))
                .containsExactly(
                        "true| bytes |ytes ",
                        "false|-149999|0",
                        "true|0|149999",
                        "true|a common start 100000|a common start 99999",
                        "false|false|true");
    }

    @Test
    void aTableWithoutRowsKeepsItsColumns() throws Exception {
        Path file = Parquet.write(folder.resolve("a.parquet"), "a: int, b: array<date>");
        assertThat(Duck.query("SELECT column_name FROM (DESCRIBE FROM '" + file + "')"))
                .containsExactly("a", "b");
        assertThat(Duck.query("FROM '" + file + "'")).isEmpty();
    }

    @Test
    void nanosecondsReachOnlySoFar() {
        assertThatThrownBy(() -> Parquet.write(
                        folder.resolve("a.parquet"),
                        Parquet.schema("at: timestamp"),
                        "none",
                        "nanos",
                        1,
                        (row, number) -> TextValues.parse("2262-04-11 23:47:16.854775808", row.cell(0))))
                .isInstanceOf(BadRowException.class)
                .hasMessageContaining("reaches only from 1677-09-21 to 2262-04-11");
    }

    @Test
    void millisecondsMakeNarrowTimes() throws Exception {
        Path file = folder.resolve("a.parquet");
        Parquet.write(file, Parquet.schema("t: time, ts: timestamp"), "none", "millis", 1, (row, number) -> {
            TextValues.parse("23:59:59.999", row.cell(0));
            TextValues.parse("1969-12-31 23:59:59.001", row.cell(1));
        });
        assertThat(Duck.query("SELECT t::text, ts::text FROM '" + file + "'"))
                .containsExactly("23:59:59.999|1969-12-31 23:59:59.001");
    }
}
