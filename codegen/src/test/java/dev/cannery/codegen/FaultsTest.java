package dev.cannery.codegen;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cannery.codegen.testing.BuiltPipeline;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A process that meets a fault names it, leaves every output as it was, and leaves nothing else behind. */
@Tag("slow")
@Timeout(120)
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class FaultsTest {
    private static final int ROWS = 60_000;
    private static final String SMALL_BUDGET = "-Dcannery.memory=200000";

    private Path folder;
    private BuiltPipeline built;

    @BeforeAll
    void build(@TempDir Path temporary) throws IOException {
        folder = temporary;
        built = BuiltPipeline.of(folder, """
                params: {input: in.csv, first: out/first.csv, second: out/second.jsonl}
                sources:
                  - {name: t, file: "${input}", on_error: skip, schema: {fields: {id: int, text: string}}}
                transforms:
                  - {name: order, sort: [id desc]}
                sinks:
                  - {name: first, file: "${first}"}
                  - {name: second, file: "${second}"}
                """);
        Files.write(folder.resolve("in.csv"), input("mine"));
        Files.createDirectory(folder.resolve("out"));
        Files.createDirectory(folder.resolve("tmp"));
        Files.createDirectory(
                folder.resolve("locked"),
                PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("r-x------")));
    }

    private static byte[] input(String text) {
        return IntStream.range(0, ROWS)
                .mapToObj(id -> id + "," + text + "\n")
                .collect(Collectors.joining("", "id,text\n", ""))
                .getBytes(StandardCharsets.UTF_8);
    }

    @BeforeEach
    void writeOldOutputs() throws IOException {
        Files.writeString(folder.resolve("out/first.csv"), "old");
        Files.writeString(folder.resolve("out/second.jsonl"), "old");
    }

    @AfterEach
    void nothingIsLeftBehind() {
        assertThat(folder.resolve("out").toFile().list()).containsExactlyInAnyOrder("first.csv", "second.jsonl");
        assertThat(folder.resolve("tmp")).isEmptyDirectory();
    }

    /** The limit, in blocks of 512 bytes, has room for the first output and not for the second. */
    @Test
    void aDiskThatFillsUnderOneOutput() throws Exception {
        assertFails(withFileLimit(2_000, process(List.of())), "cannot write out/second.jsonl: File too large");
    }

    @Test
    void aDiskThatFillsUnderTheSpill() throws Exception {
        assertFails(
                withFileLimit(200, process(List.of(SMALL_BUDGET))),
                "exceed memory in tmp: File too large",
                "java.io.tmpdir");
    }

    @Test
    void aDeviceWithoutSpace() throws Exception {
        assertFails(process(List.of(), "--second", "/dev/full"), "cannot write /dev/full: No space left on device");
        assertFails(
                under(process(List.of(), "--second", "-"), "sh", "-c", "exec \"$@\" > /dev/full", "sh"),
                "cannot write standard output: No space left on device");
    }

    @Test
    void anUnwritableFolder() throws Exception {
        assertFails(
                unprivileged(process(List.of(), "--second", "locked/new/x.jsonl")),
                "cannot write locked/new/x.jsonl: permission denied");
        assertFails(
                unprivileged(process(List.of(), "--second", "locked/x.jsonl")),
                "cannot write locked/x.jsonl: permission denied");
        assertFails(
                unprivileged(process(List.of(SMALL_BUDGET, "-Djava.io.tmpdir=locked"))),
                "exceed memory in locked: permission denied");
    }

    @Test
    void aTruncatedGzip() throws Exception {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(packed)) {
            out.write(input("mine"));
        }
        for (int length : List.of(packed.size() / 2, packed.size() - 1)) {
            Files.write(folder.resolve("cut.csv.gz"), Arrays.copyOf(packed.toByteArray(), length));
            assertFails(
                    process(List.of(), "--input", "cut.csv.gz"), "cannot read cut.csv.gz: the gzip data is truncated");
        }
    }

    @Test
    void aPipeThatItsReaderCloses() throws Exception {
        Path errors = folder.resolve("errors");
        Process process = process(List.of(), "--second", "-")
                .redirectError(errors.toFile())
                .start();
        try {
            process.getInputStream().skipNBytes(100);
            process.getInputStream().close();
            assertFailed(process.waitFor(), Files.readString(errors), "cannot write standard output: Broken pipe");
        } finally {
            process.destroyForcibly();
        }
    }

    @Test
    void ofTwoRunsToOneOutputEachPublishesItWhole() throws Exception {
        Process slow = process(List.of(), "--input", "-")
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        try {
            // A pipe takes this much only once the run has opened its sinks and is reading.
            slow.getOutputStream().write(input("theirs"));
            slow.getOutputStream().flush();
            assertThat(folder.resolve("out").toFile().list()).hasSize(4);
            assertThat(built.run(process(List.of()), "").exit()).isZero();
            assertWhole("mine");
            slow.getOutputStream().close();
            assertThat(slow.waitFor()).isZero();
            assertWhole("theirs");
        } finally {
            slow.destroyForcibly();
        }
    }

    private void assertWhole(String text) throws IOException {
        assertThat(Files.readAllLines(folder.resolve("out/first.csv")).stream()
                        .filter(line -> line.endsWith(text))
                        .count())
                .isEqualTo(ROWS);
        assertThat(Files.readAllLines(folder.resolve("out/second.jsonl")).stream()
                        .filter(line -> line.endsWith(text + "\"}"))
                        .count())
                .isEqualTo(ROWS);
    }

    private ProcessBuilder process(List<String> jvm, String... arguments) {
        ProcessBuilder process = built.process(
                Stream.concat(Stream.of("-Djava.io.tmpdir=tmp"), jvm.stream()).toList(), List.of(arguments));
        process.environment().put("LC_ALL", "C");
        return process;
    }

    private static ProcessBuilder withFileLimit(int blocks, ProcessBuilder process) {
        return under(process, "sh", "-c", "ulimit -f " + blocks + " && exec \"$@\"", "sh");
    }

    /** Root may write anywhere, until it gives up that capability. */
    private ProcessBuilder unprivileged(ProcessBuilder process) {
        return Files.isWritable(folder.resolve("locked"))
                ? under(process, "setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override")
                : process;
    }

    private static ProcessBuilder under(ProcessBuilder process, String... wrapper) {
        process.command().addAll(0, List.of(wrapper));
        return process;
    }

    private void assertFails(ProcessBuilder process, String... message) throws Exception {
        BuiltPipeline.Result result = built.run(process, "");
        assertFailed(result.exit(), result.stderr(), message);
    }

    private void assertFailed(int exit, String stderr, String... message) {
        assertThat(stderr).contains(message).doesNotContain("\tat ", "Exception");
        assertThat(exit).isOne();
        assertThat(folder.resolve("out/first.csv")).hasContent("old");
        assertThat(folder.resolve("out/second.jsonl")).hasContent("old");
    }
}
