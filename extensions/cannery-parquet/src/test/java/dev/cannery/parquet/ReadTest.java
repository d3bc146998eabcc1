package dev.cannery.parquet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cannery.api.data.Column;
import dev.cannery.api.data.Schema;
import dev.cannery.api.data.Type;
import dev.cannery.api.run.Source;
import dev.cannery.parquet.internal.read.Batch;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReadTest {
    private static final Path ARROW = Path.of("src/test/arrow");

    @TempDir
    Path folder;

    private Path duck(String query, String... options) throws Exception {
        return Duck.write(Files.createTempFile(folder, "in", ".parquet"), query, options);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            5::tinyint                             | bigint          | 5
            5::bigint                              | tinyint         | 5
            4294967295::uinteger                   | bigint          | 4294967295
            18446744073709551615::ubigint          | decimal(22,2)   | 18446744073709551615.00
            9007199254740992                       | double          | 9007199254740992
            1                                      | boolean         | true
            0.1::float                             | double          | 0.10000000149011612
            0.1::double                            | float           | 0.1
            0.1::double                            | decimal(5,2)    | 0.10
            (2 ** 60)::double                      | bigint          | 1152921504606846976
            1.50::decimal(30,2)                    | decimal(2,1)    | 1.5
            1.5::decimal(4,1)                      | decimal(65,3)   | 1.500
            7.00                                   | int             | 7
            0.10                                   | double          | 0.1
            1.50                                   | string          | "1.50"
            ' 12'                                  | int             | 12
            'a'                                    | bytes           | "YQ=="
            'a'::blob                              | char(1)         | "a"
            '00000000-0000-0000-0000-0000000000ff'::uuid | string    | "00000000-0000-0000-0000-0000000000ff"
            'b'::enum('a', 'b')                    | string          | "b"
            date '2024-03-05'                      | timestamp       | "2024-03-05T00:00:00"
            timestamp '2024-03-05'                 | date            | "2024-03-05"
            '1969-12-31 23:59:59.999999999'::timestamp_ns | timestamp | "1969-12-31T23:59:59.999999999"
            '1969-12-31 23:59:59.001'::timestamp_ms | timestamp_tz   | "1969-12-31T23:59:59.001Z"
            timestamptz '2024-03-05 12:00:00+02'   | timestamp       | "2024-03-05T10:00:00"
            '{ "a": 1.0 }'::json                   | json            | {"a":1.0}
            '{"a": 1}'::json                       | struct<a: int>  | {"a":1}
            ['"a"'::json, '"b"'::json]             | array<string>   | ["\\"a\\"","\\"b\\""]
            ['["a"]'::json, '["b"]'::json]         | array<json>     | [["a"],["b"]]
            {'a': [1, null]}                       | json            | {"a":[1,null]}
            {'A': 1, 'b': 2, 'c': 3}               | struct<c: int, a: string> | {"c":3,"a":"1"}
            map {[1]: 2}                           | array<struct<key: array<int>, value: int>> | [{"key":[1],"value":2}]
            """)
    void whatFitsIsConvertedExactly(String value, String declared, String json) throws Exception {
        Parquet.Reading read = Parquet.read(duck("SELECT " + value + " AS v"), "v: " + declared);
        assertThat(read.rejects).isEmpty();
        assertThat(read.rows).containsExactly("{\"v\":" + json + "}");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            128                              | tinyint               | v: expected tinyint         | "128"
            -1                               | bigint unsigned       | v: expected bigint unsigned | "-1"
            9223372036854775808::ubigint     | bigint                | v: expected bigint          | "9223372036854775808"
            9007199254740993                 | double                | cannot hold this exactly    | 9007199254740993
            0.123456789::double              | float                 | cannot hold this exactly    | 0.123456789
            1.5::double                      | int                   | cannot hold this exactly    | 1.5
            'inf'::double                    | decimal(5,0)          | cannot hold this exactly    | "Infinity"
            1.25                             | decimal(5,1)          | v: expected decimal(5,1)    | "1.25"
            100.0                            | decimal(3,1)          | v: expected decimal(3,1)    | "100.0"
            'abcd'                           | varchar(3)            | at most 3 characters        | "abcd"
            '\\xC3'::blob                    | string                | are not UTF-8               | "ww=="
            '{'                              | json                  | v:                          | "{"
            null::int                        | int not null          | there is no value           | null
            null::int[]                      | array<int> not null   | there is no value           | null
            [1, null, 3]                     | array<int not null>   | there is no value           | [1,null,3]
            [{'a': 1}, {'a': 300}]           | array<struct<a: tinyint>> | v.a: expected tinyint   | [{"a":1},{"a":"300"}]
            map {'1': 1, '01': 2}            | map<int,int>          | key of the map is repeated  | {"1":1,"1":2}
            timestamp '2024-03-05 12:00:00'  | date                  | has no time of day          | "2024-03-05T12:00:00"
            date '10000-01-01'               | date                  | years 1 to 9999             | "2932897 days from 1970"
            timestamp '10000-01-01'          | timestamp             | years 1 to 9999             | "253402300800 seconds from 1970"
            time '24:00:00'                  | time                  | within one day              | "86400000000 MICROS from midnight"
            """)
    void whatDoesNotFitIsABadRow(String value, String declared, String reason, String json) throws Exception {
        Parquet.Reading read = Parquet.read(duck("SELECT " + value + " AS v, 7 AS w"), "v: " + declared + ", w: int");
        assertThat(read.rows).isEmpty();
        assertThat(read.rejects).singleElement().asString().contains(reason).endsWith("{\"v\":" + json + ",\"w\":7}");
    }

    @Test
    void theRowsAfterABadOneAreWhole() throws Exception {
        Parquet.Reading read = Parquet.read(
                duck("SELECT [i, i * 100, i] a, i b FROM (VALUES (1), (2), (0)) t(i)"), "a: array<tinyint>, b: int");
        assertThat(read.rows).containsExactly("{\"a\":[1,100,1],\"b\":1}", "{\"a\":[0,0,0],\"b\":0}");
        assertThat(read.rejects).singleElement().asString().startsWith("2 a: ");
    }

    @Test
    void columnsThatNothingReadsAreCheckedAndShownInRejects() throws Exception {
        Path file = duck("""
                SELECT if(id = 100, 40000, id) used, id * 2 big, id % 3 few, if(id = 2500, 300, id % 3) small,
                       if(id = 4000, null, 'k' || id % 5) needed, if(id = 4500, '\\xC3'::blob, (id::text)::blob) words,
                       if(id = 4999, 'abcd', 'é' || id % 2) short
                FROM range(5000) t(id)""", "ROW_GROUP_SIZE 2048");
        Schema schema = Parquet.schema("used: smallint, big: bigint, few: tinyint, small: tinyint,"
                + " needed: string not null, words: string, short: varchar(2)");
        Parquet.Reading pruned = new Parquet.Reading(schema);
        pruned.unused.addAll(List.of(1, 2, 3, 4, 5, 6));
        pruned.drain(pruned.source(file));
        assertThat(pruned.rows).hasSize(4995).last().asString().startsWith("{\"used\":4998,");
        assertThat(pruned.rejects).isEqualTo(Parquet.read(schema, file).rejects);
        assertThat(pruned.rejects)
                .map(reject -> reject.substring(0, reject.indexOf(':')))
                .containsExactly("101 used", "2501 small", "4001 needed", "4501 words", "5000 short");
        assertThat(pruned.rejects.get(0))
                .endsWith("\"big\":200,\"few\":1,\"small\":1,\"needed\":\"k0\",\"words\":\"100\",\"short\":\"é0\"}");
    }

    /** The length that follows a value could pass for the rest of its last character. */
    @Test
    void textIsCheckedOneValueAtATime() throws Exception {
        Parquet.Reading read =
                Parquet.read(duck("SELECT unnest(['\\xC3'::blob, repeat('a', 169)::blob]) v"), "v: string");
        assertThat(read.rows).hasSize(1);
        assertThat(read.rejects).singleElement().asString().startsWith("1 v: ");
    }

    @Test
    void aRejectHidesSensitiveColumns() throws Exception {
        Schema schema = Schema.of(new Column("pin", Type.TINYINT, true), new Column("n", Type.INT));
        assertThat(Parquet.read(schema, duck("SELECT 4711 pin, 1 n")).rejects)
                .singleElement()
                .asString()
                .endsWith("{\"pin\":\"***\",\"n\":1}");
    }

    @Test
    void columnsAreMatchedByNameInEachFile() throws Exception {
        Parquet.Reading read = Parquet.read(
                Parquet.schema("id: int, at: timestamp_tz"),
                duck("SELECT timestamp '2024-03-05' \" AT\", 0 extra, 1 \"Id\""),
                duck("SELECT 1 id, now() \"at\" WHERE false"),
                duck("SELECT 2 id, null::timestamptz \"at\""));
        assertThat(read.rows).containsExactly("{\"id\":1,\"at\":\"2024-03-05T00:00:00Z\"}", "{\"id\":2,\"at\":null}");
        assertThat(read.notes)
                .containsExactly(
                        "column 'at' has no zone in the file, and is taken to be in UTC",
                        "undeclared columns ignored: 'extra'");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            1 a, 2 b              | a: int, c: int    | missing column 'c'; the file has 'a', 'b'
            1 a WHERE false       | b: int            | missing column 'b'
            {'x': 1} a            | a: struct<y: int> | missing column 'a.y'; the file has 'a.x'
            1 " a", 2 "a "        | a: int            | the file names the column 'a' twice
            true a                | a: int            | column 'a' is declared int, but the file has boolean
            20240305 a            | a: date           | column 'a' is declared date, but the file has int
            [1] a                 | a: int            | column 'a' is declared int, but the file has array<int>
            1 a                   | a: array<int>     | column 'a' is declared array<int>, but the file has int
            """)
    void anotherSchemaStopsTheRun(String columns, String declared, String message) throws Exception {
        Path file = duck("SELECT " + columns);
        assertThatThrownBy(() -> Parquet.read(file, declared)).hasMessageStartingWith(file + ": " + message);
    }

    @Test
    void aFilesPiecesHoldItsRowsWithTheirOriginsAndRemarks() throws Exception {
        Path file = duck("SELECT id, 0 unused FROM range(9000) t(id)", "ROW_GROUP_SIZE 2048");
        Parquet.Reading whole = Parquet.read(file, "id: int");
        Parquet.Reading pieces = new Parquet.Reading(Parquet.schema("id: int"));
        List<Source<Batch>> sources = pieces.pieces(file, Files.size(file) / 2);
        for (Source<Batch> source : sources) {
            pieces.drain(source);
        }
        assertThat(sources).hasSize(3);
        assertThat(pieces.rows).hasSize(9000).isEqualTo(whole.rows);
        assertThat(pieces.row().envelope().origin()).isEqualTo(file + ":9000");
        assertThat(pieces.notes).hasSameElementsAs(whole.notes).isNotEmpty();
    }

    @Test
    void int96ReachesFromYear1To9999() throws Exception {
        assertThat(Parquet.read(ARROW.resolve("int96.parquet"), "at: timestamp").rows)
                .containsExactly(
                        "{\"at\":\"0001-01-01T00:00:00\"}",
                        "{\"at\":\"1969-12-31T23:59:59.999999\"}",
                        "{\"at\":\"9999-12-31T01:00:00\"}",
                        "{\"at\":null}");
    }

    @Test
    void arrowsRarerTypesAreExact() throws Exception {
        Path file = ARROW.resolve("odd.parquet");
        assertThat(Parquet.schemaOf(file))
                .hasToString("half: float, nothing: string, clock: time, wide: decimal(65,2), wider: string");
        assertThat(Parquet.read(file, "half: double, nothing: array<int>, clock: time, wide: decimal(65,2)").rows)
                .containsExactly(
                        "{\"half\":1.5,\"nothing\":null,\"clock\":\"00:00:00\",\"wide\":-0.01}",
                        "{\"half\":-65504,\"nothing\":null,\"clock\":\"00:00:00.001\",\"wide\":" + "9".repeat(63)
                                + ".99}",
                        "{\"half\":5.960464477539063e-8,\"nothing\":null,\"clock\":\"23:59:59.999\",\"wide\":null}");
        Parquet.Reading narrowed = Parquet.read(file, "wider: decimal(2,1)");
        assertThat(narrowed.rows).containsExactly("{\"wider\":1.5}", "{\"wider\":null}");
        assertThat(narrowed.rejects).hasSize(1);
    }

    @Test
    void pagesOfTheSecondVersionReadAsDuckDbReadsThem() throws Exception {
        Path file = ARROW.resolve("pages-v2.parquet");
        List<String> expected = Duck.query("SELECT replace(to_json(t)::text, '.0,', ',') FROM '" + file + "' t");
        assertThat(Parquet.read(Parquet.schemaOf(file), file).rows).hasSize(300).isEqualTo(expected);
    }

    @Test
    void earlyDatesOfSparksLegacyCalendarAreRefused() throws Exception {
        Parquet.Reading read = Parquet.read(
                duck(
                        "SELECT unnest([date '1582-10-14', date '1582-10-15']) d",
                        "KV_METADATA {'org.apache.spark.legacyDateTime': ''}"),
                "d: date");
        assertThat(read.rows).containsExactly("{\"d\":\"1582-10-15\"}");
        assertThat(read.rejects).singleElement().asString().contains("legacy calendar");
    }
}
