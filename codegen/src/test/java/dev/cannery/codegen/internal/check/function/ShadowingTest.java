package dev.cannery.codegen.internal.check.function;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cannery.api.function.FunctionLibrary;
import dev.cannery.api.function.NamedFunction;
import dev.cannery.codegen.internal.Compiler;
import dev.cannery.codegen.internal.check.BuildEnvironment;
import dev.cannery.codegen.internal.problem.Problems;
import dev.cannery.codegen.internal.read.plugin.Catalog;
import dev.cannery.codegen.internal.tools.build.PipelineFiles;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A plugin's function that is named like one of a language's own is never passed over in silence. */
class ShadowingTest {
    @TempDir
    Path folder;

    /** Offered only by this test's class loader. */
    public static final class Clashing implements FunctionLibrary {
        @NamedFunction(name = {"size", "coalesce", "has", "contains"})
        public static long measure(String text) {
            return text.length();
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            set: {n: "size(record.s)"}               | 'size': CEL's own and
            set: {n: "coalesce(record.s)"}           | 'coalesce': CEL's own and
            filter: "has(record.s)"                  | 'has': CEL's own and
            sql: "SELECT coalesce(s) AS n FROM t"    | 'coalesce': SQL's own and
            """, quoteCharacter = '`')
    void aCallThatCouldMeanEitherIsAnError(String transform, String message) throws Exception {
        assertThat(compile(transform).report()).contains("two functions are named " + message, "Clashing.measure");
    }

    @Test
    void aMethodAndAFunctionOfOneNameDoNotClash() throws Exception {
        Problems problems =
                compile("set: {n: \"contains(record.s) + record.s.size()\", b: \"record.s.contains('a')\"}");
        assertThat(problems.hasErrors()).as(problems.report()).isFalse();
    }

    private Problems compile(String transform) throws Exception {
        Path services = Files.createDirectories(folder.resolve("META-INF/services"));
        Files.writeString(services.resolve(FunctionLibrary.class.getName()), Clashing.class.getName());
        Files.writeString(folder.resolve("p.yaml"), """
                sources: [{name: t, file: in.csv, schema: {fields: {s: string}}}]
                transforms: [{name: x, %s}]
                sinks: [{name: out, file: out.csv}]
                """.formatted(transform));
        try (URLClassLoader plugins = new URLClassLoader(
                new URL[] {folder.toUri().toURL()}, getClass().getClassLoader())) {
            return new Compiler(new Catalog(plugins), BuildEnvironment.empty())
                    .compile(PipelineFiles.read(folder))
                    .problems();
        }
    }
}
