package dev.cannery.spark.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cannery.codegen.testing.BuiltPipeline;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** Runs programs as a user would. */
final class Processes {
    private Processes() {}

    /** Runs Maven in a project's folder, and gives what it said. */
    static BuiltPipeline.Result maven(Path project, String... arguments) throws Exception {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("maven.home"), "bin", "mvn").toString(),
                "-B",
                "-q",
                "-Dmaven.repo.local=" + System.getProperty("repository"),
                "-Dspark.version=" + System.getProperty("spark.version")));
        command.addAll(List.of(arguments));
        return run(project, Map.of("MAVEN_OPTS", "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC"), command);
    }

    static String java() {
        return Path.of(System.getProperty("java.home"), "bin", "java").toString();
    }

    static BuiltPipeline.Result run(Path folder, Map<String, String> environment, List<String> command)
            throws Exception {
        Path out = folder.resolve("stdout.log");
        Path err = folder.resolve("stderr.log");
        ProcessBuilder builder = new ProcessBuilder(command).directory(folder.toFile());
        builder.environment().putAll(environment);
        Process process =
                builder.redirectOutput(out.toFile()).redirectError(err.toFile()).start();
        try {
            assertThat(process.waitFor(10, TimeUnit.MINUTES))
                    .as("%s ends", command)
                    .isTrue();
        } finally {
            process.descendants().forEach(ProcessHandle::destroyForcibly);
            process.destroyForcibly();
        }
        return new BuiltPipeline.Result(process.exitValue(), Files.readString(out), Files.readString(err));
    }

    static void assertSucceeded(BuiltPipeline.Result result) {
        assertThat(result.exit())
                .withFailMessage("exit %d%n%s%n%s", result.exit(), result.stdout(), result.stderr())
                .isZero();
    }
}
