package dev.cannery.ai;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cannery.ai.ScriptedServer.Reply;
import java.nio.file.Files;
import java.time.Duration;
import java.util.Locale;
import org.junit.jupiter.api.Test;

/** Rows per second of {@code classify} against a server that takes 50 ms, with one request in flight and with 32. */
class ConcurrencyBenchmark extends ServerTestBase {
    private static final int ROUNDS = 100;

    @Test
    void compare() throws Exception {
        server.script =
                request -> Reply.label("bug", "It does not work.", 0.9, false).after(50);
        rowsPerSecond("warm-up", 32);
        double one = rowsPerSecond("one", 1);
        double many = rowsPerSecond("many", 32);
        System.out.printf(
                Locale.ROOT,
                "concurrency 1: %.1f rows/s%nconcurrency 32: %.1f rows/s (%.1fx)%n",
                one,
                many,
                many / one);
    }

    /** Times a whole run. Its rows all differ, so each is a request. */
    private double rowsPerSecond(String name, int concurrency) throws Exception {
        int rows = ROUNDS * concurrency;
        Trial trial = new Trial(
                Files.createDirectory(folder.resolve(name)),
                server,
                "classify: {SERVER, labels: [bug, billing], fields: [text], concurrency: " + concurrency + "}");
        server.requests.clear();
        Duration elapsed = trial.run(Trial.numbers(rows)).elapsed();
        assertThat(server.requests).hasSize(rows);
        assertThat(trial.values("text")).containsExactly(Trial.numbers(rows));
        return rows * 1e9 / elapsed.toNanos();
    }
}
