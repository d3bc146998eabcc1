package dev.cannery.state;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cannery.api.Pipeline;
import dev.cannery.api.RunOptions;
import dev.cannery.codegen.testing.BuiltPipeline;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Applying a pipeline's output by key gives the table that the same pipeline gives on the sources' final state. */
class PromiseTest {
    private static final int PIPELINES = Integer.getInteger("pipelines", 8);
    private static final int HISTORIES = 12;

    private static final String SOURCES = """
            params: {folder: ., suffix: jsonl}
            sources:
              - name: users
                file: {path: '${folder}/users.${suffix}', format: %1$s}
                schema: {fields: {id: int not null, n: int, link: int, tags: array<int>}, primary_key: [id]}
              - name: orders
                file: {path: '${folder}/orders.${suffix}', format: %1$s}
                schema: {fields: {id: int not null, n: int, link: int, tags: array<int>}, primary_key: [id]}
              - name: items
                file: {path: '${folder}/items.${suffix}', format: %1$s}
                schema: {fields: {id: int not null, n: int, link: int, tags: array<int>}, primary_key: [id]}
            sinks:
              - {name: out, file: {path: '${folder}/out.${suffix}', format: %1$s}}
            transforms:
            """;

    /** Steps that keep the four columns, and rows in key order. */
    private static final List<String> STEPS = List.of(
            "filter: record.n > 0",
            "filter: record.link != 2 || size(record.tags) > 1",
            "set: {n: 'record.n == 1 ? null : record.n + 1'}",
            "set: {id: record.id + 1}",
            "set: {link: 'coalesce(record.link, record.n)'}",
            "set: {n: 12 / (record.n - 2)}, on_error: skip",
            "validate: {odd: record.n != 3}, on_error: skip",
            "route: {aside: record.n == 2}",
            "rename: {n: link, link: n}");

    @TestFactory
    Stream<DynamicTest> outputAppliedByKeyEqualsTheBatchRun(@TempDir Path root) {
        return IntStream.range(0, PIPELINES)
                .mapToObj(seed -> DynamicTest.dynamicTest(
                        "seed " + seed,
                        () -> check(new Random(seed * 7919L), Files.createDirectory(root.resolve("seed" + seed)))));
    }

    private static void check(Random random, Path folder) throws Exception {
        boolean unwinds = random.nextBoolean();
        String transforms = transforms(random, unwinds);
        Pipeline stream = build(folder.resolve("stream"), SOURCES.formatted("debezium_json") + transforms);
        Pipeline batch = build(folder.resolve("batch"), SOURCES.formatted("jsonl") + transforms);
        int rows = 0;
        for (int i = 0; i < HISTORIES; i++) {
            for (String table : List.of("users", "orders", "items")) {
                writeHistory(random, folder.resolve(table + ".log"), folder.resolve(table + ".jsonl"));
            }
            stream.run(new RunOptions().param("folder", folder.toString()).param("suffix", "log"));
            batch.run(new RunOptions().param("folder", folder.toString()));
            List<String> expected = Files.readAllLines(folder.resolve("out.jsonl"));
            assertThat(Target.apply(folder.resolve("out.log"), unwinds ? List.of("id", "at") : List.of("id"), true))
                    .as("history %d of%n%s", i, transforms)
                    .containsExactlyInAnyOrderElementsOf(expected);
            rows += expected.size();
        }
        assertThat(rows).as("rows that survive%n%s", transforms).isPositive();
    }

    private static Pipeline build(Path folder, String yaml) throws Exception {
        return BuiltPipeline.of(Files.createDirectory(folder), yaml).load();
    }

    private static String transforms(Random random, boolean unwinds) {
        List<String> nodes = new ArrayList<>();
        steps(random, nodes, "items");
        steps(random, nodes, "orders");
        nodes.add("nest: {into: %s, from: items, by: {%s: link}, mode: %s}"
                .formatted(
                        pick(random, "orders", "orders", "users"),
                        pick(random, "id", "n"),
                        pick(random, "array", "object")));
        steps(random, nodes, "orders");
        steps(random, nodes, "users");
        nodes.add("nest: {into: users, from: orders, by: {%s: link}}".formatted(pick(random, "id", "link")));
        steps(random, nodes, "users");
        if (random.nextBoolean()) {
            nodes.add("filter: size(record.orders) != 1");
        }
        if (unwinds) {
            nodes.add("unwind: {field: %s, index: at, keep_empty: %s}"
                    .formatted(pick(random, "tags", "orders"), random.nextBoolean()));
        }
        return IntStream.range(0, nodes.size())
                .mapToObj(i -> "  - {name: n" + i + ", " + nodes.get(i) + "}\n")
                .collect(joining());
    }

    private static void steps(Random random, List<String> nodes, String table) {
        for (int left = random.nextInt(3); left > 0; left--) {
            nodes.add("tables: " + table + ", " + STEPS.get(random.nextInt(STEPS.size())));
        }
    }

    private static String pick(Random random, String... choices) {
        return choices[random.nextInt(choices.length)];
    }

    /** Inserts, updates, changes of key and deletes among few keys, and the table that they leave. */
    private static void writeHistory(Random random, Path log, Path table) throws IOException {
        Map<Integer, String> rows = new TreeMap<>();
        List<String> changes = new ArrayList<>();
        for (int i = random.nextInt(60); i > 0; i--) {
            int id = random.nextInt(7) - 1;
            String before = rows.remove(id);
            int other = random.nextInt(7) - 1;
            id = random.nextInt(4) == 0 && !rows.containsKey(other) ? other : id;
            String after = before != null && random.nextInt(4) == 0 ? null : row(random, id);
            if (after != null) {
                rows.put(id, after);
            }
            changes.add("{\"before\":%s,\"after\":%s,\"op\":\"%s\"}"
                    .formatted(before, after, before == null ? "c" : after == null ? "d" : "u"));
        }
        Files.write(log, changes);
        Files.write(table, rows.values());
    }

    private static String row(Random random, int id) {
        return "{\"id\":%d,\"n\":%s,\"link\":%s,\"tags\":%s}"
                .formatted(
                        id,
                        small(random),
                        small(random),
                        random.nextInt(5) == 0
                                ? null
                                : random.ints(random.nextInt(4), 0, 3).boxed().toList());
    }

    private static Integer small(Random random) {
        return random.nextInt(8) == 0 ? null : random.nextInt(5);
    }
}
