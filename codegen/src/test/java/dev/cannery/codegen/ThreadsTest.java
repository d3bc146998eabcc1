package dev.cannery.codegen;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cannery.codegen.testing.BuiltPipeline;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a run gives does not depend on how many threads it has. */
class ThreadsTest {
    private static final int ROWS = 300_000;

    @Test
    void rowsRejectsAndTheFirstFailureAreThoseOfOneThread(@TempDir Path folder) throws Exception {
        BuiltPipeline built = BuiltPipeline.of(folder, """
                params: {fatal: {type: int, default: -1}}
                sources:
                  - {name: t, file: in.csv, on_error: reject, schema: {fields: {id: int, n: int, pad: string}}}
                transforms:
                  - {name: check, validate: {early: "params.fatal < 0 || record.id < params.fatal"}, drop: pad}
                  - {name: brief, input: t.rejects, select: origin}
                sinks:
                  - {name: out, input: check, file: out.csv}
                  - {name: bad, input: brief, file: bad.csv}
                """);
        Files.write(
                folder.resolve("in.csv"),
                lines(
                        "id,n,pad",
                        IntStream.range(0, ROWS)
                                .mapToObj(i -> i + "," + (i % 7 == 0 ? "x" : "1") + "," + "p".repeat(i % 40 + 1))));
        for (String threads : List.of("1", "5")) {
            assertThat(built.run("--threads", threads).exit()).isZero();
            assertThat(Files.readAllLines(folder.resolve("out.csv")))
                    .isEqualTo(lines(
                            "id,n",
                            IntStream.range(0, ROWS).filter(i -> i % 7 != 0).mapToObj(i -> i + ",1")));
            assertThat(Files.readAllLines(folder.resolve("bad.csv"))).isEqualTo(rejectsBefore(ROWS));

            BuiltPipeline.Result failed = built.run("--threads", threads, "--fatal", "200000");
            assertThat(failed.stderr()).startsWith("error: in.csv:200002: node 'check'");
            assertThat(Files.readAllLines(folder.resolve("bad.csv"))).isEqualTo(rejectsBefore(200_000));
        }
    }

    private static List<String> rejectsBefore(int end) {
        return lines("origin", IntStream.range(0, end).filter(i -> i % 7 == 0).mapToObj(i -> "in.csv:" + (i + 2)));
    }

    private static List<String> lines(String header, Stream<String> rows) {
        return Stream.concat(Stream.of(header), rows).toList();
    }
}
