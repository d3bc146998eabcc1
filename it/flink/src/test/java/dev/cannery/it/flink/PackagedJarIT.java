package dev.cannery.it.flink;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cannery.engine.conformance.Conformance;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class PackagedJarIT {
    /** Between them they have both kinds of JavaScript, users' plugins, a change stream with a nest, and an error. */
    private static final List<String> CASES = List.of("rows", "changes", "bad-row");

    private static final List<String> QUICK_START = List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC");

    @Test
    void runsThroughFlinksOwnClientAndClassLoader(@TempDir Path cases, @TempDir Path project) throws Exception {
        Conformance suite = new Conformance(cases);
        Map<String, String> pipelines = new HashMap<>();
        for (String name : CASES) {
            pipelines.put(name, Files.readString(cases.resolve(name + ".yaml")));
        }
        Installation installation = new Installation(project);
        Path jar = installation.build(pipelines, "cannery-js:jar", "cannery-state:jar", "cannery-engine:test-jar");

        try (ZipFile zip = new ZipFile(jar.toFile())) {
            assertThat(zip.stream().map(ZipEntry::getName))
                    .contains("dev/cannery/flink/internal/FlinkEngine.class")
                    .noneMatch(name -> name.startsWith("org/apache/flink"));
        }
        for (String name : CASES) {
            suite.check(name, words -> installation.flinkRun(QUICK_START, List.of(jar.toString()), words));
        }
    }
}
