package dev.cannery.codegen;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cannery.codegen.internal.check.BuildEnvironment;
import dev.cannery.codegen.testing.BuiltPipeline;
import dev.cannery.codegen.testing.Processes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.assertj.core.api.InstanceOfAssertFactories;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Pipelines that nest or expand without bound are refused by a build with a small heap. */
@Timeout(150)
class NestingLimitsTest {
    private static final int DEEP = 50_000;

    @TempDir
    static Path folder;

    private static String report;

    /** Builds each pipeline of a folder by itself, and prints a line for each. */
    static final class Build {
        public static void main(String[] arguments) throws IOException {
            for (String name : arguments) {

                String problems = BuiltPipeline.compile(Path.of(name), BuildEnvironment.empty())
                        .problems()
                        .report();
                System.out.println(Path.of(name).getFileName() + " " + problems.replace('\n', ' '));
            }
        }
    }

    private static String nest(String open, String core, String close) {
        return open.repeat(DEEP) + core + close.repeat(DEEP);
    }

    static Stream<Arguments> transforms() {
        return Stream.of(
                Arguments.of("yaml-flow", "select: " + nest("[", "", "]"), "nests over"),
                Arguments.of("yaml-block", "select:\n      " + nest("- ", "a", ""), "nests over"),
                Arguments.of("yaml-aliases", "select: [&a0 [n, n]" + aliases(40, "[*a%1$d, *a%1$d]") + "]", "aliases"),
                Arguments.of(
                        "yaml-alias-chain",
                        "select: [&a0 [n]" + aliases(130, "[".repeat(100) + "*a%d" + "]".repeat(100)) + "]",
                        "nests over"),
                Arguments.of(
                        "yaml-alias-text",
                        "select: [&a0 " + "x".repeat(100_000) + aliases(16, "[*a%1$d, *a%1$d]") + "]",
                        "aliases"),
                Arguments.of("type", "cast: {n: '" + nest("array<", "int", ">") + "'}", "nests over"),
                Arguments.of("cel-parentheses", "filter: '" + nest("(", "true", ")") + "'", "nests"),
                Arguments.of("cel-lists", "set: {a: '" + nest("[", "1", "]") + "'}", "nests"),
                Arguments.of("cel-chain", "set: {a: '" + nest("", "record.n", " + 1") + "'}", "nests"),
                Arguments.of("cel-choices", "set: {a: '" + nest("true ? 1 : ", "1", "") + "'}", "nests"),
                Arguments.of("sql-parentheses", "sql: SELECT " + nest("(", "n", ")") + " AS a FROM t", "nests"),
                Arguments.of("sql-calls", "sql: SELECT " + nest("ABS(", "n", ")") + " AS a FROM t", "nests"),
                Arguments.of(
                        "sql-cases",
                        "sql: SELECT " + nest("CASE WHEN n > 1 THEN ", "n", " END") + " AS a FROM t",
                        "nests"),
                Arguments.of("sql-chain", "sql: SELECT " + nest("", "n", " + 1") + " AS a FROM t", "nests"),
                Arguments.of("js-parentheses", "js: 'return " + nest("(", "record", ")") + "'", "nests"),
                Arguments.of("js-arrays", "js: 'record.a = " + nest("[", "1", "]") + "; return record'", "nests"),
                Arguments.of("js-blocks", "js: '" + nest("{", "return record", "}") + "'", "nests"),
                Arguments.of(
                        "js-chain", "js: 'record.a = " + nest("", "record.n", " + 1") + "; return record'", "nests"),
                Arguments.of(
                        "json-path",
                        "json_path: {from: s, fields: {a: '$[?" + nest("(", "@.a", ")") + "]'}}",
                        "nested too deeply"),
                Arguments.of(
                        "regex",
                        "replace: {fields: [s], regex: true, with: x, pattern: '" + nest("(", "a", ")") + "'}",
                        "nests"),
                Arguments.of(
                        "regex-repeats",
                        "replace: {fields: [s], regex: true, with: x, pattern: '((a{1000}){1000}){1000}'}",
                        "repeat"));
    }

    private static String aliases(int count, String pattern) {
        return IntStream.range(0, count)
                .mapToObj(i -> ", &a" + (i + 1) + " " + pattern.formatted(i))
                .collect(Collectors.joining());
    }

    @BeforeAll
    static void buildAll() throws Exception {
        List<String> command = new ArrayList<>(List.of(
                Processes.java(),
                "-Xmx96m",
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-cp",
                System.getProperty("java.class.path"),
                Build.class.getName()));
        for (Arguments each : transforms().toList()) {
            Path own = Files.createDirectory(folder.resolve((String) each.get()[0]));
            Files.writeString(own.resolve("p.yaml"), """
                    sources: [{name: t, file: in.csv, schema: {fields: {n: int, s: string}}}]
                    sinks: [{name: out, file: out.csv}]
                    transforms:
                      - name: x
                        %s
                    """.formatted(each.get()[1]));
            command.add(own.toString());
        }

        Path output = folder.resolve("report");
        Process build = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(output.toFile())
                .start();
        try {
            assertThat(build.waitFor(2, TimeUnit.MINUTES)).as("the build ends").isTrue();
        } finally {
            build.destroyForcibly();
        }
        report = Files.readString(output);
    }

    @ParameterizedTest
    @ValueSource(strings = {"set: {a: 'record.n%s'}", "sql: SELECT n%s AS a FROM t"})
    void aChainJustWithinTheLimitRuns(String transform, @TempDir Path own) throws Exception {
        Files.writeString(own.resolve("in.csv"), "n\n10\n");
        BuiltPipeline built = BuiltPipeline.of(own, """
                sources: [{name: t, file: in.csv, schema: {fields: {n: int}}}]
                transforms: [{name: x, %s, select: a}]
                sinks: [{name: out, file: {path: '-', format: csv}}]
                """.formatted(transform.formatted(" + 1".repeat(990))));
        assertThat(built.run().stdout()).isEqualTo("a\n1000\n");
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("transforms")
    void isRefusedWithAShortMessage(String name, String transform, String cause) {
        assertThat(report.lines().filter(line -> line.startsWith(name + " ")))
                .singleElement(InstanceOfAssertFactories.STRING)
                .hasSizeLessThan(2_000)
                .contains("p.yaml:", cause)
                .doesNotContain("Error");
    }
}
