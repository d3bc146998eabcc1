package dev.cannery.state;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cannery.api.Pipeline;
import dev.cannery.api.RunOptions;
import dev.cannery.codegen.testing.BuiltPipeline;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A nest that goes on from its {@code --state} day after day, beside two plain maps. */
@Timeout(600)
class ManyRunsTest {
    private static final int DAYS = Integer.getInteger("days", 300);
    private static final String YAML = """
            params: {folder: .}
            sources:
              - name: users
                file: {path: '${folder}/users.log', format: debezium_json}
                schema: {fields: {id: int not null, note: string}, primary_key: [id]}
              - name: orders
                file: {path: '${folder}/orders.log', format: debezium_json}
                schema: {fields: {id: int not null, user: int}, primary_key: [id]}
            transforms:
              - {name: embed, nest: {into: users, from: orders, by: {id: user}}}
            sinks:
              - {name: out, file: {path: '${folder}/out.log', format: debezium_json, mode: append}}
            """;

    private static BuiltPipeline built;
    private static Pipeline pipeline;

    private final Random random = new Random(Long.getLong("seed", 15));
    private final Map<Integer, String> notes = new TreeMap<>();
    private final Map<Integer, Integer> buyers = new TreeMap<>();

    @TempDir
    Path folder;

    @BeforeAll
    static void build(@TempDir Path classes) throws Exception {
        built = BuiltPipeline.of(classes, YAML);
        pipeline = built.load();
    }

    @Test
    void forgetsNothingThroughCleanRunsFailuresAndRetries() throws Exception {
        for (int day = 1; day <= DAYS; day++) {
            writeChanges();
            if (random.nextInt(5) == 0) {
                String sound = Files.readString(folder.resolve("orders.log"));
                Files.writeString(folder.resolve("orders.log"), sound + "broken\n");
                assertThatThrownBy(this::run).hasMessageContaining("orders.log");
                Files.writeString(folder.resolve("orders.log"), sound);
            }
            run();
            if (day % 20 == 0) {
                // Each old row comes from the state, so one that it had forgotten would not be the target's.
                assertThat(target(true)).as("day %d", day).containsExactlyInAnyOrderElementsOf(expected());
            }
        }
        assertThat(Files.size(folder.resolve("state/state.mv")))
                .as("the space of old commits is used again")
                .isLessThan(1 << 20);
    }

    @Test
    @Tag("slow")
    void forgetsNothingThroughKillsAndTwinRuns() throws Exception {
        int killed = 0;
        for (int day = 1; day <= DAYS / 6; day++) {
            writeChanges();
            Process first = start();
            if (day % 5 == 0) {
                Process twin = start();
                assertThat(List.of(first.waitFor(), twin.waitFor())).contains(0).isSubsetOf(0, 1);
            } else {
                // A commit is too brief for chance to hit, so the kill waits for the sink's or the state's.
                awaitChange(folder.resolve(random.nextBoolean() ? "out.log" : "state/state.mv"), first);
                LockSupport.parkNanos(random.nextInt(1_000_000));
                killed += first.destroyForcibly().waitFor() == 0 ? 0 : 1;
                run();
            }
            assertThat(target(false)).as("day %d", day).containsExactlyInAnyOrderElementsOf(expected());
        }
        assertThat(killed).isGreaterThan(DAYS / 30);
    }

    /** The file is that of version 1 after 10 runs, when its header no longer led to its last commit. */
    @Test
    void opensVersion1Whole() throws Exception {
        try (InputStream in = new GZIPInputStream(getClass().getResourceAsStream("/version-1/state.mv.gz"))) {
            Files.copy(in, Files.createDirectory(folder.resolve("state")).resolve("state.mv"));
        }
        Files.writeString(folder.resolve("users.log"), "");
        Files.writeString(folder.resolve("orders.log"), change(null, order(11, 1)));
        run();
        notes.put(1, "a");
        IntStream.rangeClosed(1, 11).forEach(id -> buyers.put(id, 1));
        assertThat(target(false)).containsExactlyElementsOf(expected());
    }

    @Test
    void refusesAStateThatHasLostItsLastCommit() throws Exception {
        Path file = folder.resolve("state/state.mv");
        for (int day = 0; day < 2; day++) {
            writeChanges();
            run();
        }
        try (FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE)) {
            channel.truncate(channel.size() - 1000);
        }
        assertThatThrownBy(this::run).hasMessageContainingAll("state.mv is damaged", "empty");
    }

    @Test
    void onlyItsOwnerCanReadTheState() throws Exception {
        writeChanges();
        run();
        try (Stream<Path> paths = Files.walk(folder.resolve("state"))) {
            assertThat(paths).hasSizeGreaterThan(3).allSatisfy(path -> assertThat(
                            PosixFilePermissions.toString(Files.getPosixFilePermissions(path)))
                    .as("%s", path)
                    .endsWith("------"));
        }
    }

    private void run() {
        pipeline.run(new RunOptions().param("folder", folder.toString()).state(folder.resolve("state")));
    }

    private Process start() throws IOException {
        return built.process(List.of(), List.of("--folder", folder.toString(), "--state", folder + "/state"))
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
    }

    private static void awaitChange(Path file, Process run) {
        long old = file.toFile().lastModified();
        while (run.isAlive() && file.toFile().lastModified() == old) {
            LockSupport.parkNanos(50_000);
        }
    }

    /** Days differ in size, so that commits do too, and later ones fit into the gaps that earlier ones leave. */
    private void writeChanges() throws IOException {
        StringBuilder users = new StringBuilder();
        StringBuilder orders = new StringBuilder();
        for (int left = 1 + random.nextInt(random.nextInt(4) == 0 ? 120 : 6); left > 0; left--) {
            boolean deletes = random.nextInt(4) == 0;
            if (random.nextInt(3) == 0) {
                int id = random.nextInt(60);
                String note = deletes ? null : "n".repeat(random.nextInt(200));
                String old = deletes ? notes.remove(id) : notes.put(id, note);
                users.append(change(user(id, old), user(id, note)));
            } else {
                int id = random.nextInt(300);
                Integer buyer = deletes ? null : (Integer) random.nextInt(60);
                Integer old = deletes ? buyers.remove(id) : buyers.put(id, buyer);
                orders.append(change(order(id, old), order(id, buyer)));
            }
        }
        Files.writeString(folder.resolve("users.log"), users);
        Files.writeString(folder.resolve("orders.log"), orders);
    }

    private static String user(int id, String note) {
        return note == null ? null : "{\"id\":" + id + ",\"note\":\"" + note + "\"}";
    }

    private static String order(int id, Integer buyer) {
        return buyer == null ? null : "{\"id\":" + id + ",\"user\":" + buyer + "}";
    }

    private static String change(String before, String after) {
        String op = before == null ? "c" : after == null ? "d" : "u";
        return before == null && after == null
                ? ""
                : "{\"before\":" + before + ",\"after\":" + after + ",\"op\":\"" + op + "\"}\n";
    }

    private Collection<String> target(boolean exact) throws IOException {
        return Target.apply(folder.resolve("out.log"), List.of("id"), exact);
    }

    private List<String> expected() {
        List<String> rows = new ArrayList<>();
        notes.forEach((id, note) -> rows.add(buyers.entrySet().stream()
                .filter(order -> order.getValue().equals(id))
                .map(order -> order(order.getKey(), id))
                .collect(joining(",", user(id, note).replace("}", ",\"orders\":["), "]}"))));
        return rows;
    }
}
