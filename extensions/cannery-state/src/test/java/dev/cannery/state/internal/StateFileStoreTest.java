package dev.cannery.state.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cannery.internal.graph.StateBackend;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The state's file beside a plain map, when the process ends between any two blocks of a commit. */
class StateFileStoreTest {
    private static final int RUNS = Integer.getInteger("runs", 300);
    private static final int BLOCK = 4096;
    private static final int HEADER = 2 * BLOCK;

    private final Random random = new Random(Long.getLong("seed", 15));

    @Test
    void opensAtTheLastWholeCommit(@TempDir Path folder) throws IOException {
        Path file = folder.resolve("state.mv");
        Path counter = folder.resolve("last-commit.properties");
        Map<String, String> committed = new TreeMap<>();
        int torn = 0;
        for (int run = 0; run < RUNS; run++) {
            byte[] fileBefore = null;
            byte[] counterBefore = null;
            Map<String, String> before = null;
            boolean killed = random.nextInt(3) == 0;
            try (StateFileStore store = StateFileStore.durable(file)) {
                store.declare("nest", "layout");
                StateBackend.Values values = store.values("rows");
                store.load(node -> false);
                assertThat(contents(values)).as("run %d", run).isEqualTo(committed);
                for (int commits = random.nextInt(4); commits > 0; commits--) {
                    fileBefore = Files.readAllBytes(file);
                    counterBefore = Files.readAllBytes(counter);
                    before = new TreeMap<>(committed);
                    change(values, committed);
                    store.commit(Map.of());
                }
                if (killed) {
                    change(values, new TreeMap<>());
                }
            }
            if (killed && before != null && random.nextBoolean() && tear(file, fileBefore)) {
                Files.write(counter, counterBefore);
                committed = before;
                torn++;
            }
        }
        assertThat(torn).isGreaterThan(RUNS / 20);
    }

    private void change(StateBackend.Values values, Map<String, String> model) {
        for (int left = 1 + random.nextInt(random.nextBoolean() ? 5 : 200); left > 0; left--) {
            String key = Integer.toString(random.nextInt(400));
            if (random.nextInt(4) == 0) {
                values.remove(key.getBytes(UTF_8));
                model.remove(key);
            } else {
                model.put(key, "v".repeat(random.nextInt(80)));
                values.put(key.getBytes(UTF_8), model.get(key).getBytes(UTF_8));
            }
        }
    }

    /** Leaves only the first blocks of the last commit's chunk. The header would have been written after it. */
    private boolean tear(Path file, byte[] before) throws IOException {
        byte[] after = Files.readAllBytes(file);
        byte[] old = Arrays.copyOf(before, Math.max(before.length, after.length));
        int[] changed = IntStream.iterate(HEADER, at -> at < after.length, at -> at + BLOCK)
                .filter(at -> !Arrays.equals(old, at, at + BLOCK, after, at, at + BLOCK))
                .toArray();
        if (changed.length < 2) {
            return false;
        }
        int end = changed[1 + random.nextInt(changed.length - 1)];
        System.arraycopy(after, HEADER, old, HEADER, end - HEADER);
        Files.write(file, Arrays.copyOf(old, Math.max(before.length, end)));
        return true;
    }

    private static Map<String, String> contents(StateBackend.Values values) {
        Map<String, String> contents = new TreeMap<>();
        values.forEach((key, value) -> contents.put(new String(key, UTF_8), new String(value, UTF_8)));
        return contents;
    }
}
