package dev.cannery.codegen.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** Runs programs as a user would: as processes of their own, in a folder. */
public final class Processes {
    private Processes() {}

    /** The command of this JVM. */
    public static String java() {
        return Path.of(System.getProperty("java.home"), "bin", "java").toString();
    }

    /** Maven in a project's folder. The properties {@code maven.home} and {@code repository} say which and where. */
    public static ProcessBuilder maven(Path project, String... arguments) {
        ProcessBuilder builder = new ProcessBuilder(
                        Path.of(System.getProperty("maven.home"), "bin", File.separatorChar == '/' ? "mvn" : "mvn.cmd")
                                .toString(),
                        "-B",
                        "-ntp",
                        "-Dmaven.repo.local=" + System.getProperty("repository"))
                .directory(project.toFile());
        builder.command().addAll(List.of(arguments));
        builder.environment().put("MAVEN_OPTS", "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC");
        return builder;
    }

    public static BuiltPipeline.Result run(Path folder, Map<String, String> environment, List<String> command)
            throws Exception {
        ProcessBuilder builder = new ProcessBuilder(command).directory(folder.toFile());
        builder.environment().putAll(environment);
        return run(builder);
    }

    /** Runs a process with no input to its end, and leaves none of its children behind. */
    public static BuiltPipeline.Result run(ProcessBuilder builder) throws Exception {
        Path out = Files.createTempFile("stdout", "");
        Path err = Files.createTempFile("stderr", "");
        Process process =
                builder.redirectOutput(out.toFile()).redirectError(err.toFile()).start();
        try {
            process.getOutputStream().close();
            assertThat(process.waitFor(15, TimeUnit.MINUTES))
                    .as("%s ends", builder.command())
                    .isTrue();
            return new BuiltPipeline.Result(process.exitValue(), Files.readString(out), Files.readString(err));
        } finally {
            process.descendants().forEach(ProcessHandle::destroyForcibly);
            process.destroyForcibly();
            Files.delete(out);
            Files.delete(err);
        }
    }

    public static void assertSucceeded(BuiltPipeline.Result result) {
        assertThat(result.exit())
                .withFailMessage("exit %d%n%s%n%s", result.exit(), result.stdout(), result.stderr())
                .isZero();
    }
}
