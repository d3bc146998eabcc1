package dev.cannery.spark.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cannery.codegen.testing.BuiltPipeline;
import dev.cannery.engine.conformance.Conformance;
import dev.cannery.internal.cli.Launcher;
import dev.cannery.internal.spill.Spill;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
@Timeout(120)
class SparkEngineTest {
    @TempDir
    static Path folder;

    private static Conformance suite;

    @BeforeAll
    static void build() throws Exception {
        suite = new Conformance(Files.createDirectory(folder.resolve("suite")));
    }

    /** The limit on results is far below the size of the outputs, which must reach the driver in another way. */
    @TestFactory
    Stream<DynamicTest> givesWhatThePlainJarGives() {
        return suite.on(onSpark("spark.driver.maxResultSize", "200k"));
    }

    @Test
    void needsNoClassRegisteredWithKryo() throws Exception {
        suite.check(
                "groups",
                onSpark(
                        "spark.serializer",
                        "org.apache.spark.serializer.KryoSerializer",
                        "spark.kryo.registrationRequired",
                        "true"));
    }

    @Test
    void spillsWhatExceedsItsMemory() throws Exception {
        System.setProperty(Spill.BUDGET_PROPERTY, "200000");
        try {
            suite.check("joins", onSpark("spark.shuffle.spill.numElementsForceSpillThreshold", "5000"));
        } finally {
            System.clearProperty(Spill.BUDGET_PROPERTY);
        }
    }

    @Test
    void computesASegmentOnceForAllItsTargets(@TempDir Path own) throws Exception {
        Files.writeString(own.resolve("in.csv"), "id\n" + "1\n".repeat(1000));
        Launcher launcher = BuiltPipeline.of(own, """
                        params: {folder: .}
                        sources:
                          - {name: ids, file: "${folder}/in.csv", schema: {fields: {id: int}}}
                        transforms:
                          - {name: random, sql: "SELECT id, UUID() AS token FROM ids"}
                          - {name: distinct, input: random, dedupe: [token]}
                          - {name: sorted, input: random, sort: [id]}
                        sinks:
                          - {name: a, input: random, file: "${folder}/a.csv"}
                          - {name: b, input: distinct, file: "${folder}/b.csv"}
                          - {name: c, input: sorted, file: "${folder}/c.csv"}
                        """).launcher();
        List<String> words = List.of("--folder", own.toString(), "--quiet");
        assertThat(asSubmitted(
                        launcher,
                        () -> launcher.run(new SparkEngine(Loopback.local()), words, Map.of(), System.out, System.err)))
                .isZero();
        assertThat(Files.readAllLines(own.resolve("a.csv")))
                .hasSize(1001)
                .doesNotHaveDuplicates()
                .isEqualTo(Files.readAllLines(own.resolve("b.csv")))
                .isEqualTo(Files.readAllLines(own.resolve("c.csv")));
    }

    /** A cluster manager calls {@code main} in its own process, and fails the application if that throws. */
    @Test
    void throwsFromMainInClusterMode() {
        Map<String, String> properties = Loopback.local("spark.submit.deployMode", "cluster");
        String[] arguments = {
            "bad-row",
            "--in",
            folder.resolve("suite/in").toString(),
            "--out",
            folder.resolve("out").toString()
        };
        System.getProperties().putAll(properties);
        try {
            assertThatThrownBy(() -> asSubmitted(suite.launcher(), () -> {
                        SparkEngine.launch(suite.launcher(), arguments);
                        return null;
                    }))
                    .hasMessageContainingAll("divide", "zero");
        } finally {
            properties.keySet().forEach(System::clearProperty);
        }
    }

    private static Conformance.Runner onSpark(String... settings) {
        return words -> asSubmitted(suite.launcher(), () -> suite.from(new SparkEngine(Loopback.local(settings)))
                .run(words));
    }

    /** With the jar's loader as the thread's, which is where Spark looks for an application's classes. */
    private static <T> T asSubmitted(Launcher launcher, Callable<T> work) throws Exception {
        Thread thread = Thread.currentThread();
        ClassLoader former = thread.getContextClassLoader();
        thread.setContextClassLoader(launcher.getClass().getClassLoader());
        try {
            return work.call();
        } finally {
            thread.setContextClassLoader(former);
        }
    }
}
