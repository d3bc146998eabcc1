package dev.cannery.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Runs Maven and Java as a user would: as processes, in a folder. */
final class Commands {
    static final String VERSION = System.getProperty("cannery.version");
    /** The projects that the invoker has built. */
    static final Path PROJECTS = Path.of(System.getProperty("projects"));

    static final Path REPOSITORY = Path.of(System.getProperty("repository"));

    private Commands() {}

    record Outcome(int exit, String stdout, String stderr) {
        Outcome succeeded() {
            assertThat(exit)
                    .withFailMessage("exit %d%n%s%n%s", exit, stdout, stderr)
                    .isZero();
            return this;
        }

        Outcome failed() {
            assertThat(exit).withFailMessage("exit 0%n%s%n%s", stdout, stderr).isNotZero();
            return this;
        }
    }

    static Outcome maven(Path folder, String... arguments) throws Exception {
        return run(folder, maven(arguments));
    }

    /** Starts Maven, with all its output in one file. The caller ends it. */
    static Process startMaven(Path folder, Path output, String... arguments) throws Exception {
        return builder(folder, maven(arguments))
                .redirectErrorStream(true)
                .redirectOutput(output.toFile())
                .start();
    }

    private static Stream<String> maven(String... arguments) {
        String maven = Path.of(System.getProperty("maven.home"), "bin", File.separatorChar == '/' ? "mvn" : "mvn.cmd")
                .toString();
        return Stream.concat(Stream.of(maven, "-B", "-ntp", "-Dmaven.repo.local=" + REPOSITORY), Stream.of(arguments));
    }

    static Outcome java(Path folder, String... arguments) throws Exception {
        return run(
                folder,
                Stream.concat(
                        Stream.of(Path.of(System.getProperty("java.home"), "bin", "java")
                                .toString()),
                        Stream.of(arguments)));
    }

    private static ProcessBuilder builder(Path folder, Stream<String> command) {
        ProcessBuilder builder = new ProcessBuilder(command.toList()).directory(folder.toFile());
        builder.environment().put("MAVEN_OPTS", "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC");
        return builder;
    }

    private static Outcome run(Path folder, Stream<String> command) throws Exception {
        Path out = Files.createTempFile(PROJECTS, "stdout", "");
        Path err = Files.createTempFile(PROJECTS, "stderr", "");
        ProcessBuilder builder = builder(folder, command);
        Process process =
                builder.redirectOutput(out.toFile()).redirectError(err.toFile()).start();
        try {
            process.getOutputStream().close();
            assertThat(process.waitFor(10, TimeUnit.MINUTES))
                    .as("%s ends", builder.command())
                    .isTrue();
        } finally {
            process.destroyForcibly();
        }
        return new Outcome(process.exitValue(), Files.readString(out), Files.readString(err));
    }
}
