package dev.cannery.it;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cannery.codegen.testing.BuiltPipeline;
import dev.cannery.codegen.testing.Processes;
import java.nio.file.Path;
import java.util.Map;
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
        return outcome(Processes.run(Processes.maven(folder, arguments)));
    }

    /** Starts Maven, with all its output in one file. The caller ends it. */
    static Process startMaven(Path folder, Path output, String... arguments) throws Exception {
        return Processes.maven(folder, arguments)
                .redirectErrorStream(true)
                .redirectOutput(output.toFile())
                .start();
    }

    static Outcome java(Path folder, String... arguments) throws Exception {
        return outcome(Processes.run(
                folder,
                Map.of(),
                Stream.concat(Stream.of(Processes.java()), Stream.of(arguments)).toList()));
    }

    private static Outcome outcome(BuiltPipeline.Result result) {
        return new Outcome(result.exit(), result.stdout(), result.stderr());
    }
}
