package dev.cannery.spark.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cannery.codegen.testing.BuiltPipeline;
import dev.cannery.codegen.testing.Processes;
import dev.cannery.engine.conformance.Conformance;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Jars that Maven has packaged, in processes that have only Spark's libraries. */
@Tag("slow")
class SparkSubmitIT {
    private static final List<String> QUICK_START = List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC");
    private static final List<String> LOCAL = List.of("--master", "local[2]");
    private static final List<String> TWO_EXECUTORS = List.of(
            "--master",
            "local-cluster[2,1,1024]",
            "--conf",
            "spark.executor.extraJavaOptions=" + String.join(" ", QUICK_START));

    @TempDir
    static Path folder;

    private static SparkHome spark;
    private static Conformance suite;
    private static Path jar;

    @BeforeAll
    static void build() throws Exception {
        spark = new SparkHome(QUICK_START);
        suite = new Conformance(Files.createDirectory(folder.resolve("suite")));
        Path project = Projects.copy("suite", folder.resolve("project"));
        for (String name : List.of("rows", "parquet", "bad-row")) {
            Projects.addPipeline(project, name, Files.readString(folder.resolve("suite/" + name + ".yaml")));
        }
        Processes.assertSucceeded(Projects.maven(project, "package", "-Dtransform.engine=spark"));
        jar = project.resolve("target/suite.jar");
    }

    @Test
    void theJarHasNoneOfSparksClasses() throws IOException {
        assertThat(entries(jar))
                .contains("dev/cannery/spark/internal/SparkEngine.class")
                .noneMatch(name ->
                        name.matches("(org/apache/(spark|parquet)|scala|com/fasterxml|com/google/re2j)/.*class"));
    }

    /** The first has a plugin, and JavaScript both compiled and interpreted; the second a shuffle, and a library that Spark has too. */
    @ParameterizedTest
    @ValueSource(strings = {"rows", "parquet"})
    void runsInExecutorsOfTheirOwn(String name) throws Exception {
        suite.check(name, words -> spark.submit(TWO_EXECUTORS, jar, words));
    }

    @Test
    void aBadRowEndsItAsItDoesThePlainJar() throws Exception {
        suite.check("bad-row", words -> spark.submit(LOCAL, jar, words));
    }

    @Test
    void aWrongCallHasStatusTwo() throws Exception {
        BuiltPipeline.Result result = spark.submit(LOCAL, jar, List.of("rows", "--threads", "2"));
        assertThat(result.stderr()).contains("error: ", "--threads");
        assertThat(result.exit()).isEqualTo(2);
    }

    @Test
    void switchingEnginesNeedsNoClean(@TempDir Path project) throws Exception {
        Projects.copy("job", project);
        Projects.addPipeline(project, "one", """
                sources: [{name: in, rows: [{id: 1}], schema: {fields: {id: int}}}]
                sinks: [{name: out, file: {path: "-", format: jsonl}}]
                """);
        List<String> java = List.of(Processes.java(), "-jar", "target/job.jar");

        Processes.assertSucceeded(Projects.maven(project, "package", "-Dtransform.engine=spark"));
        assertThat(Processes.run(project, Map.of(), java).stderr())
                .startsWith("error: this jar was built for Spark; run it with spark-submit");

        Processes.assertSucceeded(Projects.maven(project, "package"));
        assertThat(Processes.run(project, Map.of(), java).stdout()).isEqualTo("{\"id\":1}\n");
        assertThat(entries(project.resolve("target/job.jar")))
                .noneMatch(name -> name.matches("dev/cannery/(spark|shaded)/.*"));

        assertThat(Projects.maven(project, "compile", "-Dtransform.engine=storm")
                        .stdout())
                .contains("transform.engine is 'storm'; the engines are plain, flink, spark");
        assertThat(Projects.maven(project, "compile", "-Dtransform.engine=spark", "-P-cannery-spark")
                        .stdout())
                .contains("a jar for Spark needs cannery-spark", "<artifactId>cannery-spark</artifactId>");
    }

    private static List<String> entries(Path jar) throws IOException {
        try (ZipFile zip = new ZipFile(jar.toFile())) {
            return zip.stream().map(ZipEntry::getName).toList();
        }
    }
}
