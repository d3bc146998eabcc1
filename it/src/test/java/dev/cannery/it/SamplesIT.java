package dev.cannery.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/**
 * Every sample's jar runs with no arguments, and prints its {@code expected-output.txt} if it has one. One with a
 * {@code needs-a-server.txt} only shows its help; its extension's tests run the pipeline.
 */
class SamplesIT {
    @TestFactory
    Stream<DynamicTest> samples() throws IOException {
        Path root = Commands.PROJECTS.resolve("samples");
        try (Stream<Path> walk = Files.walk(root, 2)) {
            List<Path> projects = walk.filter(folder -> Files.isDirectory(folder.resolve("src/main/pipelines")))
                    .sorted()
                    .toList();
            assertThat(projects).isNotEmpty();
            return projects.stream()
                    .map(project ->
                            DynamicTest.dynamicTest(root.relativize(project).toString(), () -> run(project)));
        }
    }

    private static void run(Path project) throws Exception {
        try (Stream<Path> files = Files.list(project.resolve("src/main/pipelines"))) {
            for (Path pipeline :
                    files.filter(file -> file.toString().endsWith(".yaml")).toList()) {
                Schemas.assertFits(pipeline, project.resolve("target/cannery/pipeline.schema.json"));
            }
        }
        String jar = "target/" + project.getFileName() + ".jar";
        if (Files.exists(project.resolve("needs-a-server.txt"))) {
            assertThat(Commands.java(project, "-jar", jar, "--help").succeeded().stdout())
                    .startsWith("Usage:");
            return;
        }
        Commands.Outcome outcome = Commands.java(project, "-jar", jar).succeeded();
        assertThat(outcome.stderr()).contains("done in");
        Path expected = project.resolve("expected-output.txt");
        assertThat(outcome.stdout()).isEqualTo(Files.exists(expected) ? Files.readString(expected) : "");
    }

    @Test
    void aPlainJarHoldsNothingOfTheCompiler() throws IOException {
        Path jar = Commands.PROJECTS.resolve("samples/customers/target/customers.jar");
        assertThat(Files.size(jar)).isLessThan(2_000_000);
        try (java.util.zip.ZipFile zip = new java.util.zip.ZipFile(jar.toFile())) {
            assertThat(zip.stream()
                            .map(entry -> entry.getName().replaceFirst("META-INF/versions/\\d+/", ""))
                            .filter(name -> name.endsWith(".class")))
                    .allMatch(name -> name.matches(
                            "(pipelines|dev/cannery/(api|internal)|com/fasterxml/jackson/core|com/google/re2j)/.*"));
        }
    }
}
