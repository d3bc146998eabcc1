package dev.cannery.codegen;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cannery.codegen.testing.BuiltPipeline;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A lookup in a large table gathers rows in blocks, which nothing may show. */
class PipelinedJoinTest {
    private static final int USERS = 20_000;

    private static BuiltPipeline.Result run(Path folder, Map<Integer, String> spoilt) throws Exception {
        Files.write(
                folder.resolve("users.csv"),
                IntStream.range(0, USERS).mapToObj(id -> id + "," + id % 1000).toList());
        Files.write(
                folder.resolve("orders.csv"),
                IntStream.rangeClosed(1, 100_001)
                        .mapToObj(line -> spoilt.getOrDefault(line, line % 999 + 1 + ""))
                        .toList());
        return BuiltPipeline.of(folder, """
                        sources:
                          - {name: orders, file: {path: orders.csv, header: false}, schema: {fields: {id: int}}}
                          - {name: users, file: {path: users.csv, header: false}, schema: {fields: {id: int, n: int}}}
                        transforms:
                          - {name: named, lookup: {into: orders, from: users, by: id, fields: [n]}}
                          - {name: shared, set: {share: 1000 / record.n}}
                        sinks: [{name: out, file: {path: out.csv, header: false}}]
                        """).run("--threads", "3");
    }

    @Test
    void theLastBlockOfEachChunkArrivesInOrder(@TempDir Path folder) throws Exception {
        assertThat(run(folder, Map.of()).exit()).isZero();

        assertThat(Files.readAllLines(folder.resolve("out.csv")))
                .isEqualTo(IntStream.rangeClosed(1, 100_001)
                        .map(line -> line % 999 + 1)
                        .mapToObj(id -> id + "," + id + "," + 1000 / id)
                        .toList());
    }

    @Test
    void aBadRowThatWaitsInABlockIsReportedBeforeALaterOneOfTheSource(@TempDir Path folder) throws Exception {
        assertThat(run(folder, Map.of(3, "5000", 4, "four")).stderr())
                .contains("orders.csv:3")
                .doesNotContain("four");
    }
}
