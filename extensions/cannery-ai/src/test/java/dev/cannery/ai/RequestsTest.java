package dev.cannery.ai;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cannery.ai.ScriptedServer.Reply;
import dev.cannery.api.Summary;
import dev.cannery.codegen.testing.BuiltPipeline;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** How requests are paced, repeated and given up. Every bound on time here is a least one, which no load can break. */
class RequestsTest extends ServerTestBase {
    private static final Reply FINE = Reply.answer("fine");

    private Duration between(int first, int second) {
        return Duration.ofNanos(
                server.requests.get(second).nanos() - server.requests.get(first).nanos());
    }

    @Test
    void rowsKeepTheirOrderWithManyInFlight() throws Exception {
        CountDownLatch others = new CountDownLatch(20);
        CountDownLatch together = new CountDownLatch(6);
        server.script = request -> {
            together.countDown();
            together.await();
            others.countDown();
            if (request.text().equals("0")) {
                others.await();
            }
            return Reply.answer(request.text());
        };
        Trial trial = llm("concurrency: 6");
        trial.run(Trial.numbers(120));
        assertThat(trial.values("answer")).containsExactly(Trial.numbers(120));
        assertThat(server.mostAtOnce).hasValue(6);
    }

    @Test
    void passingFaultsAreWaitedOut() throws Exception {
        Trial trial = llm("timeout: 2s");
        server.replies(Reply.error(429, "rate_limit_exceeded", "Slow down").retryAfter("1"), FINE);
        trial.run("a");
        assertThat(between(0, 1)).isGreaterThanOrEqualTo(Duration.ofSeconds(1));

        server.replies(new Reply(502, "<html>Bad gateway</html>", Map.of()), Reply.HANG_UP, FINE);
        trial.run("b");
        assertThat(between(2, 3)).isGreaterThanOrEqualTo(Duration.ofMillis(125));

        server.script =
                request -> server.requests.size() == 6 ? Reply.answer("late").after(80_000) : FINE;
        trial.run("c");
        assertThat(trial.values("answer")).containsExactly("fine");
    }

    @Test
    void aLastingFaultStopsTheRunUnderAnySetting() throws Exception {
        Trial trial = trial("on_error: skip, llm: {SERVER, prompt: p, fields: [text], patience: 300ms}");
        server.replies(Reply.error(503, null, "Overloaded"));
        assertThatThrownBy(() -> trial.run("a")).hasMessageContainingAll("patience", "503", "Overloaded");

        Map<String, Reply> faults = Map.of(
                "401 invalid_api_key (check api_key): Incorrect key",
                        Reply.error(401, "invalid_api_key", "Incorrect key"),
                "404 (check endpoint and model): no model small",
                        new Reply(404, "{\"error\": \"no model small\"}", Map.of()),
                "400 invalid_request_error: Unknown parameter", Reply.error(400, null, "Unknown parameter"),
                "429 insufficient_quota: Pay up", Reply.error(429, "insufficient_quota", "Pay up"),
                "redirect", new Reply(307, "moved", Map.of("Location", server.endpoint())),
                "exceed patience", Reply.error(429, null, "Later").retryAfter("Fri, 01 Jan 2100 00:00:00 GMT"));
        for (var fault : faults.entrySet()) {
            server.requests.clear();
            server.replies(fault.getValue());
            assertThatThrownBy(() -> trial.run("a")).hasMessageContaining(fault.getKey());
            assertThat(server.requests).hasSize(1);
        }

        server.script = request -> request.text().equals("0") ? FINE.after(200_000) : Reply.error(401, null, "Revoked");
        assertThatThrownBy(() -> trial.run(Trial.numbers(50))).hasMessageContaining("Revoked");

        server.script = request ->
                request.text().equals("long") ? Reply.error(400, "context_length_exceeded", "Too long") : FINE;
        assertThat(trial.run("a", "long", "b").node("ask").bad()).isEqualTo(1);

        server.close();
        assertThatThrownBy(() -> trial.run("a")).hasMessageContaining("/v1/chat/completions cannot be reached");
    }

    @Test
    void requestsAreSpacedAtTheRate() throws Exception {
        server.replies(FINE);
        Summary summary = llm("requests_per_minute: 300").run(Trial.numbers(6));
        assertThat(summary.elapsed()).isGreaterThanOrEqualTo(Duration.ofSeconds(1));
    }

    @Test
    void cappedRunsGoOnFromEachOtherAndPayOnce() throws Exception {
        server.script = request -> Reply.answer(request.text()).after(50);
        Trial trial = llm("max_requests: 10");
        trial.options.state(folder.resolve("state"));
        for (int run = 1; run <= 2; run++) {
            assertThatThrownBy(() -> trial.run(Trial.numbers(25))).hasMessageContaining("max_requests, which is 10");
            assertThat(server.requests).hasSize(10 * run);
        }
        trial.run(Trial.numbers(25));
        assertThat(trial.values("answer")).containsExactly(Trial.numbers(25));
        assertThat(server.requests).hasSize(25);

        trial.options.param("model", "large");
        trial.run("0");
        assertThat(server.requests).hasSize(26);
    }

    @Test
    void answersOutliveAKillAndHoldNoKey() throws Exception {
        CountDownLatch stuck = new CountDownLatch(1);
        server.script = request -> {
            if (request.text().equals("c")) {
                stuck.countDown();
                return FINE.after(80_000);
            }
            return FINE;
        };
        Files.writeString(folder.resolve("in.csv"), "text\na\nb\nc\n");
        BuiltPipeline built = BuiltPipeline.of(folder, """
                sources: [{name: in, file: in.csv, schema: {fields: {text: string}}}]
                transforms:
                  - name: ask
                    llm: {endpoint: "%s", model: m, api_key: "${env.KEY}", prompt: p, fields: [text], concurrency: 1}
                sinks: [{name: out, file: {path: "-", format: csv}}]
                """.formatted(server.endpoint()));
        ProcessBuilder run = built.process(List.of(), List.of("--state", "state"));
        run.environment().put("KEY", "first-made-up-key");
        Process first = run.start();
        try {
            stuck.await();
        } finally {
            first.destroyForcibly().waitFor();
        }

        server.replies(FINE);
        run.environment().put("KEY", "second-made-up-key");
        assertThat(built.run(run, "").stdout()).isEqualTo("text,answer\na,fine\nb,fine\nc,fine\n");
        assertThat(server.requests).extracting(ScriptedServer.Request::text).containsExactly("a", "b", "c", "c");
        assertThat(server.requests.get(3).authorization()).isEqualTo("Bearer second-made-up-key");
        try (Stream<Path> files = Files.list(folder.resolve("state/ask"))) {
            assertThat(Files.readString(files.findFirst().orElseThrow(), ISO_8859_1))
                    .contains("fine")
                    .doesNotContain("made-up-key");
        }
    }
}
