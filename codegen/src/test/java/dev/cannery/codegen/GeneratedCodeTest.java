package dev.cannery.codegen;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cannery.codegen.internal.build.Compilation;
import dev.cannery.codegen.internal.plan.BuildEnvironment;
import dev.cannery.codegen.testing.BuiltPipeline;
import dev.cannery.codegen.testing.Golden;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GeneratedCodeTest {
    @Test
    void theFirstSampleIsPinned() throws IOException {
        Compilation compilation =
                BuiltPipeline.compile(Path.of("../samples/customers/src/main/pipelines"), BuildEnvironment.empty());
        Golden.check(
                Path.of("src/test/golden/CustomersPipeline.java.txt"),
                compilation.java("pipelines").get("pipelines/CustomersPipeline.java"));
    }

    @Test
    void aVeryWideTableWithAStepForEachColumnCompilesAndRuns(@TempDir Path folder) throws Exception {
        List<String> names = IntStream.range(0, 1200).mapToObj(i -> "c" + i).toList();
        BuiltPipeline built =
                BuiltPipeline.of(folder, """
                sources: [{name: t, file: in.csv, schema: {fields: {%s}}}]
                transforms: [{name: numbers, cast: {%s}}]
                sinks: [{name: out, file: out.csv}]
                """.formatted(each(names, "%s: string"), each(names, "%s: int")));
        Files.write(folder.resolve("in.csv"), List.of(each(names, "%s"), each(names, "007")));
        assertThat(built.run().exit()).isZero();
        assertThat(Files.readAllLines(folder.resolve("out.csv"))).containsExactly(each(names, "%s"), each(names, "7"));
    }

    private static String each(List<String> names, String form) {
        return names.stream().map(name -> form.replace("%s", name)).collect(joining(","));
    }
}
