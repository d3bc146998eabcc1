package dev.cannery.parquet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import dev.cannery.codegen.internal.check.infer.Starter;
import dev.cannery.codegen.testing.BuiltPipeline;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Whole pipelines over files that DuckDB wrote. */
@Timeout(120)
class PipelineTest {
    @TempDir
    Path folder;

    @Test
    void rowGroupsKeepTheirOrderOnManyThreads() throws Exception {
        Duck.write(
                folder.resolve("in.parquet"),
                "SELECT id, [id::text] tags FROM range(50000) t(id)",
                "ROW_GROUP_SIZE 2048");
        BuiltPipeline built = BuiltPipeline.of(folder, """
                params: {input: in.parquet}
                sources:
                  - {name: in, file: "${input}", schema: {infer: in.parquet}}
                transforms:
                  - {name: place, metadata: {origin: origin}}
                sinks:
                  - {name: out, file: {path: out.parquet, compression: zstd}}
                """);
        String inPlace = "SELECT count(*), count(*) FILTER (id = file_row_number AND tags = [id::text] AND origin ="
                + " 'in.parquet:' || (id + 1)) FROM read_parquet('" + folder + "/out.parquet', file_row_number = true)";
        BuiltPipeline.Result result = built.run("--threads", "4", "--quiet");
        assertThat(result).isEqualTo(new BuiltPipeline.Result(0, "", ""));
        assertThat(Duck.query(inPlace)).containsExactly("50000|50000");

        assertThat(built.run("--limit", "3").exit()).isZero();
        assertThat(Duck.query(inPlace)).containsExactly("3|3");

        ProcessBuilder piped = built.process(List.of(), List.of("--input", "-", "--quiet"))
                .redirectInput(folder.resolve("in.parquet").toFile());
        assertThat(piped.start().waitFor()).isZero();
        assertThat(Duck.query(inPlace)).containsExactly("50000|0");
    }

    /** DuckDB gives each column of this row group one page, and together they unpack to 200 MB. */
    @ParameterizedTest
    @ValueSource(strings = {"snappy", "zstd"})
    void aRowGroupMayBeLargerThanTheHeap(String codec) throws Exception {
        Path in = Duck.write(
                folder.resolve("in.parquet"),
                "SELECT id, id % 7 few, repeat(md5(id::text), 5) a, repeat(id::text, 30) b, [repeat('x', 140) || id] c"
                        + " FROM range(400000) t(id)",
                "ROW_GROUP_SIZE 400000, COMPRESSION " + codec);
        assertThat(Duck.query("SELECT sum(total_uncompressed_size) > 190e6, max(row_group_id) FROM parquet_metadata('"
                        + in + "')"))
                .containsExactly("true|0");
        BuiltPipeline built = BuiltPipeline.of(folder, """
                sources: [{name: in, file: in.parquet, schema: {infer: in.parquet}}]
                sinks: [{name: out, file: out.parquet}]
                """);
        Process process = built.process(List.of("-Xmx128m"), List.of("--threads", "4", "--quiet"))
                .redirectErrorStream(true)
                .start();
        assertThat(process.getInputStream()).isEmpty();
        assertThat(process.waitFor()).isZero();
        String digest = "SELECT count(*), sum(hash(t)) FROM read_parquet('%s', file_row_number = true) t";
        assertThat(Duck.query(digest.formatted(folder.resolve("out.parquet"))))
                .isEqualTo(Duck.query(digest.formatted(in)));
    }

    @Test
    void theBytesDoNotDependOnTheThreads() throws Exception {
        Duck.write(
                folder.resolve("in.parquet"),
                "SELECT id, id % 3 = 0 flag, (id // 1000)::text few, repeat(id::text, 30) a FROM range(200000) t(id)",
                "ROW_GROUP_SIZE 30000");
        BuiltPipeline built = BuiltPipeline.of(folder, """
                sources: [{name: in, file: in.parquet, schema: {infer: in.parquet}}]
                sinks: [{name: out, file: out.parquet}]
                """);
        assertThat(built.run("--threads", "1").exit()).isZero();
        Path alone = Files.move(folder.resolve("out.parquet"), folder.resolve("alone.parquet"));
        assertThat(built.run("--threads", "5").exit()).isZero();
        assertThat(Files.mismatch(alone, folder.resolve("out.parquet"))).isNegative();
    }

    @Test
    void aSourcesOptionsSettleZonesAndFormats() throws Exception {
        Duck.write(folder.resolve("in.parquet"), "SELECT timestamp '2024-07-01 12:00:00' a, 1000 b, '03/05/2024' c");
        BuiltPipeline built = BuiltPipeline.of(folder, """
                sources:
                  - name: in
                    file: {path: in.parquet, time_zone: Europe/Berlin, formats: {b: epoch_millis, c: MM/dd/yyyy}}
                    schema:
                      fields: {a: timestamp_tz, b: timestamp_tz, c: date}
                sinks:
                  - {name: out, file: {path: "-", format: csv}}
                """);
        assertThat(built.run().stdout()).isEqualTo("a,b,c\n2024-07-01 10:00:00Z,1970-01-01 00:00:01Z,2024-03-05\n");
    }

    @Test
    void aBadRowOfTheSinkLeavesNothingBehind() throws Exception {
        Files.writeString(folder.resolve("in.jsonl"), """
                {"id":1,"times":["10:00:00"]}
                {"id":2,"times":["11:00:00","11:00:00.000000001"]}
                {"id":3,"times":[]}
                """);
        BuiltPipeline built = BuiltPipeline.of(folder, """
                sources:
                  - {name: in, file: in.jsonl, schema: {fields: {id: int, times: array<time>}}}
                sinks:
                  - {name: out, file: out.parquet, on_error: reject}
                  - {name: bad, input: out.rejects, file: {path: "-", format: csv}}
                """);
        assertThat(built.run().stdout()).contains("in.jsonl:2,out,times,", "set time_unit: nanos");
        assertThat(Duck.query("SELECT id, times::text FROM '" + folder + "/out.parquet'"))
                .containsExactly("1|['10:00:00']", "3|[]");
    }

    @Test
    void aStarterDeclaresTheFootersColumns() throws Exception {
        Path file =
                Parquet.write(folder.resolve("in.parquet"), "id: int not null, s: struct<m: map<date,decimal(4,1)>>");
        assertThat(Starter.write(file, "in.parquet", Map.of(), warning -> fail(warning)))
                .contains("        id: int not null\n        s:\n          m: map<date,decimal(4,1)>\n");
    }
}
