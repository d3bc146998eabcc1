package dev.cannery.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** What the goals did in the projects of {@code src/it}. */
class GoalsIT {
    private static final Path OWN_PARENT = Commands.PROJECTS.resolve("it/own-parent");

    @Test
    void validateReportsEveryFileAndWritesNothing() throws IOException {
        Path project = Commands.PROJECTS.resolve("it/broken");
        assertThat(Files.readString(project.resolve("build.log")))
                .contains(
                        "2 problems",
                        "one.yaml:7:20: table 't' has no column 'stauts'",
                        "did you mean 'status'?",
                        "two.yml:4:30",
                        "\"decimal(12,2)\"");
        assertThat(project.resolve("target")).doesNotExist();
    }

    @Test
    void aSecondBuildGeneratesAndCompilesNothing() throws IOException {
        assertThat(Files.readString(OWN_PARENT.resolve("build.log")))
                .containsSubsequence("Compiled 1 pipeline", "The generated Java is up to date", "Nothing to compile");
    }

    @Test
    void aUsersOwnJavaCallsAPipeline() throws Exception {
        Path runtime = Commands.REPOSITORY.resolve(
                "dev/cannery/runtime-min/%1$s/runtime-min-%1$s.jar".formatted(Commands.VERSION));
        String classpath = String.join(
                File.pathSeparator, "target/classes", runtime.toString(), System.getProperty("java.class.path"));
        assertThat(Commands.java(OWN_PARENT, "-cp", classpath, "com.example.App")
                        .succeeded()
                        .stdout())
                .isEqualToNormalizingNewlines("{\"word\":\"hello!\"}\n1 written\n");
    }
}
