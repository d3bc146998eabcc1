package dev.cannery.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cannery.codegen.testing.BuiltPipeline;
import dev.cannery.jdbc.testing.DatabaseServer;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** {@code kill -9} leaves each file and table wholly old or wholly new, and the next run clears up. */
@Tag("slow")
@Timeout(300)
class KillTest {
    private static final int KILLS = 50;
    private static final int ROWS = 10_000;
    private static final List<String> FILES = List.of("plain.csv", "sorted.jsonl", "packed.csv.gz");

    @TempDir
    Path folder;

    private BuiltPipeline built;

    @Test
    void fiftyKillsTearNoOutput() throws Exception {
        built = BuiltPipeline.of(folder, """
                params: {edition: none}
                sources:
                  - {name: t, file: in.csv, schema: {fields: {id: int}}}
                transforms:
                  - {name: mark, set: {edition: params.edition}}
                  - {name: order, sort: [id desc]}
                sinks:
                  - {name: plain, input: mark, file: out/plain.csv}
                  - {name: sorted, file: out/sorted.jsonl}
                  - {name: packed, file: out/packed.csv.gz}
                  - {name: db, jdbc: {url: 'jdbc:sqlite:t.db', table: t, mode: replace}}
                """);
        Files.writeString(
                folder.resolve("in.csv"),
                IntStream.range(0, ROWS).mapToObj(id -> id + "\n").collect(Collectors.joining("", "id\n", "")));
        Files.createDirectory(folder.resolve("tmp"));
        Files.createDirectory(folder.resolve("driver"));
        long start = System.nanoTime();
        assertThat(start(0).waitFor()).isZero();
        long duration = System.nanoTime() - start;
        List<String> first = outputs();
        assertThat(first.get(FILES.size())).startsWith("edition-0|" + ROWS + "|");

        Random random = new Random(11);
        List<String> before = first;
        int littered = 0;
        for (int edition = 1; edition <= KILLS; edition++) {
            Process run = start(edition);
            try {
                // Publishing is too brief for chance to hit, so every fifth kill waits for its first sign.
                if (edition % 5 == 0) {
                    awaitChange(edition % 10 == 0 ? "out/plain.csv" : "t.db", run);
                } else {
                    run.waitFor((long) (duration * (edition - random.nextDouble()) / KILLS), TimeUnit.NANOSECONDS);
                }
            } finally {
                run.destroyForcibly();
            }
            assertThat(run.waitFor()).as("the status of run %d", edition).isIn(0, 128 + 9);
            List<String> now = outputs();
            for (int i = 0; i < now.size(); i++) {
                assertThat(now.get(i).equals(before.get(i)) || now.get(i).equals(as(edition, first.get(i))))
                        .as("output %d is wholly old or wholly new after kill %d", i, edition)
                        .isTrue();
            }
            before = now;
            littered += folder.resolve("out").toFile().list().length > FILES.size() ? 1 : 0;
        }
        assertThat(littered).as("kills that left temporary files").isPositive();

        Files.createFile(folder.resolve("tmp/cannery-0.spill"));
        assertThat(start(KILLS + 1).waitFor()).isZero();
        assertThat(outputs()
                        .equals(first.stream()
                                .map(output -> as(KILLS + 1, output))
                                .toList()))
                .isTrue();
        assertThat(folder.resolve("out").toFile().list()).containsExactlyInAnyOrderElementsOf(FILES);
        assertThat(folder.resolve("tmp")).isEmptyDirectory();
    }

    private static String as(int edition, String first) {
        return first.replace("edition-0", "edition-" + edition);
    }

    private Process start(int edition) throws IOException {
        return built.process(
                        List.of("-Dcannery.memory=100000", "-Djava.io.tmpdir=tmp", "-Dorg.sqlite.tmpdir=driver"),
                        List.of("--edition", "edition-" + edition, "--threads", "2"))
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
    }

    private void awaitChange(String file, Process run) throws IOException {
        Object old = Files.getLastModifiedTime(folder.resolve(file));
        while (run.isAlive() && Files.getLastModifiedTime(folder.resolve(file)).equals(old)) {
            LockSupport.parkNanos(50_000);
        }
    }

    /** The text of each file, and a digest of the table. */
    private List<String> outputs() throws Exception {
        List<String> outputs = new ArrayList<>();
        for (String file : FILES) {
            try (InputStream stored = Files.newInputStream(folder.resolve("out").resolve(file));
                    InputStream text = file.endsWith(".gz") ? new GZIPInputStream(stored) : stored) {
                outputs.add(new String(text.readAllBytes(), StandardCharsets.UTF_8));
            }
        }
        try (Connection connection = DriverManager.getConnection("jdbc:sqlite:" + folder.resolve("t.db"))) {
            outputs.add(String.join(
                    "\n",
                    DatabaseServer.query(connection, "SELECT edition, count(*), sum(id) FROM t GROUP BY edition")));
        }
        return outputs;
    }
}
