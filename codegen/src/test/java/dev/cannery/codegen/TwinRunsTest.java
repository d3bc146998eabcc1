package dev.cannery.codegen;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cannery.codegen.testing.BuiltPipeline;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Two bounded runs at once. The first is held up by its standard input, after it has opened its sink. */
@Timeout(120)
class TwinRunsTest {
    private BuiltPipeline built;

    @TempDir
    Path folder;

    @BeforeEach
    void build() throws IOException {
        built = BuiltPipeline.of(folder, """
                params: {to: out/log.csv}
                sources:
                  - {name: t, file: {path: '-', format: csv}, schema: {fields: {id: int}}}
                sinks:
                  - {name: out, file: {path: '${to}', mode: append}}
                """);
    }

    @Test
    void oneStateServesOneRun() throws Exception {
        Process first = begin("--state", "state");
        assertThat(run("id\n2\n", "--state", "state", "--to", "other.csv").stderr())
                .contains("another run is using --state state");
        assertThat(finish(first)).isZero();
    }

    @Test
    void oneFileIsAppendedToByOneRun() throws Exception {
        Process first = begin();
        assertThat(run("id\n2\n").stderr()).contains("another run is writing it");
        assertThat(finish(first)).isZero();
        assertThat(folder.resolve("out/log.csv")).hasContent("id\n1\n");
    }

    @Test
    void rowsThatAnotherProgramAppendedMeanwhileAreNotLost() throws Exception {
        Process first = begin();
        Files.writeString(folder.resolve("out/log.csv"), "id\n7");
        assertThat(finish(first)).isEqualTo(1);
        assertThat(run("id\n2\n").exit()).isZero();
        assertThat(folder.resolve("out/log.csv")).hasContent("id\n7\n2\n");
    }

    @Test
    void aCompressedFileIsAppendedTo() throws Exception {
        for (String rows : List.of("id\n1\n", "id\n", "id\n2\n")) {
            assertThat(run(rows, "--to", "log.csv.gz").exit()).isZero();
        }
        assertThat(new GZIPInputStream(Files.newInputStream(folder.resolve("log.csv.gz"))))
                .hasContent("id\n1\n2\n");
    }

    @Test
    void aCompressedFileWithADamagedLaterMemberIsLeftAsItIs() throws Exception {
        assertThat(run("id\n1\n", "--to", "log.csv.gz").exit()).isZero();
        Path file = folder.resolve("log.csv.gz");
        byte[] damaged = Files.readAllBytes(file);
        damaged[0] = 'x';
        Files.write(file, damaged, StandardOpenOption.APPEND);
        byte[] before = Files.readAllBytes(file);

        assertThat(run("id\n2\n", "--to", "log.csv.gz").exit()).isEqualTo(1);
        assertThat(file).hasBinaryContent(before);
    }

    private BuiltPipeline.Result run(String stdin, String... arguments) throws Exception {
        return built.run(built.process(List.of(), List.of(arguments)), stdin);
    }

    /** Returns once the run has both claimed its file and begun the new version. */
    private Process begin(String... arguments) throws Exception {
        Process run = built.process(List.of(), List.of(arguments))
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        File out = folder.resolve("out").toFile();
        while (run.isAlive() && !(out.isDirectory() && out.list().length == 2)) {
            Thread.sleep(20);
        }
        return run;
    }

    private static int finish(Process run) throws Exception {
        try (OutputStream stdin = run.getOutputStream()) {
            stdin.write("id\n1\n".getBytes(UTF_8));
        }
        return run.waitFor();
    }
}
