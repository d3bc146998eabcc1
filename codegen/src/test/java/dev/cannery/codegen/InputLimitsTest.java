package dev.cannery.codegen;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cannery.codegen.testing.BuiltPipeline;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Input past the stated limits is refused under a small heap, and input just within them is read. */
@Tag("slow")
@Timeout(120)
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class InputLimitsTest {
    private static final String SMALL_HEAP = "-Xmx32m";

    private Path folder;
    private BuiltPipeline built;

    @BeforeAll
    void build(@TempDir Path temporary) throws IOException {
        folder = temporary;
        built = BuiltPipeline.of(folder, """
                params: {input: in.csv}
                sources:
                  - {name: t, file: "${input}", schema: {fields: {n: double, doc: json}}}
                transforms:
                  - {name: look, set: {again: "[record.doc][0]"}, sort: [n]}
                sinks:
                  - {name: out, file: {path: "-", format: jsonl}}
                """);
    }

    /** Members of one MiB each make a gzip of 4 GiB at once. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            csv   |              | x | -Xmx32m  | missing columns
            csv   | n,doc/1,"    | / | -Xmx32m  | 64 MiB
            csv   | n,doc/       | , | -Xmx32m  | 64 MiB
            csv   | n,doc/1,     | 7 | -Xmx200m | reaches the limit of 64 MiB
            jsonl | {"doc":"     | x | -Xmx32m  | 64 MiB
            json  | [{"doc":"    | x | -Xmx32m  | 64 MiB
            json  | [{"doc":     | [ | -Xmx32m  | 64 MiB
            """)
    void aGzipBombIsRefusedAtItsFirstRecord(String format, String start, String filler, String heap, String message)
            throws Exception {
        String name = "bomb." + format + ".gz";
        byte[] member = gzip(filler.replace('/', '\n').repeat(1 << 20));
        try (OutputStream out = Files.newOutputStream(folder.resolve(name))) {
            out.write(gzip(Objects.toString(start, "").replace('/', '\n')));
            for (int i = 0; i < 4096; i++) {
                out.write(member);
            }
        }
        assertRefused(run(name, heap), name, message);
    }

    static Stream<Arguments> records() {
        return Stream.of(
                        List.of("jsonl", "{\"doc\":" + nested(1_000) + "}", "1,000"),
                        List.of("jsonl", "{\"undeclared\":" + nested(500_000) + "}", "1,000"),
                        List.of("json", "[{\"doc\":" + nested(500_000) + "}]", "1,000"),
                        List.of("csv", "n,doc\n1," + nested(500_000), "1,000"),
                        List.of("jsonl", "{\"n\":0." + "1".repeat(1_000) + "}", "1,000"),
                        List.of("jsonl", "{\"doc\":[" + "1".repeat(1_000_000) + "]}", "1,000"),
                        List.of("csv", "n,doc\n" + "1".repeat(1_000_000) + ",", "1,000"),
                        List.of("csv", "n,doc\n" + ",".repeat(6_000_000) + "x", "cells"),
                        List.of("csv", "n,doc\n" + "x".repeat(7_000_000) + ",", "in.csv"),
                        List.of("csv", "n,doc\n1e999999999,", "range"))
                .map(parts -> Arguments.of(parts.toArray()));
    }

    @ParameterizedTest(name = "{index} {0}")
    @MethodSource("records")
    void aRecordPastALimitIsRefused(String format, String text, String message) throws Exception {
        Files.writeString(folder.resolve("in." + format), text);
        assertRefused(run("in." + format, SMALL_HEAP), "in." + format, message);
    }

    @Test
    void aRecordJustWithinTheLimitsIsRead() throws Exception {
        Files.writeString(folder.resolve("in.jsonl"), "{\"n\":0.5" + "0".repeat(996) + ",\"doc\":" + nested(999) + "}");
        BuiltPipeline.Result result = run("in.jsonl", SMALL_HEAP);
        assertThat(result.stdout())
                .as(result.stderr())
                .isEqualTo("{\"n\":0.5,\"doc\":" + nested(999) + ",\"again\":" + nested(999) + "}\n");
    }

    private static String nested(int depth) {
        return "[".repeat(depth) + "]".repeat(depth);
    }

    private static byte[] gzip(String text) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(packed)) {
            out.write(text.getBytes(StandardCharsets.UTF_8));
        }
        return packed.toByteArray();
    }

    private BuiltPipeline.Result run(String input, String heap) throws Exception {
        return built.run(built.process(List.of(heap), List.of("--input", input)), "");
    }

    private static void assertRefused(BuiltPipeline.Result result, String file, String message) {
        assertThat(result.stderr())
                .hasSizeLessThan(1_000)
                .contains(file + ":", message)
                .doesNotContain("\tat ", "Error");
        assertThat(result.exit()).isOne();
    }
}
