package dev.cannery.codegen.internal.check.sql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.cannery.codegen.internal.check.BuildEnvironment;
import dev.cannery.codegen.testing.BuiltPipeline;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;

/** Takes many lines of {@code SQL => outcome} through one real build, on one row with a column of every type. */
final class Trial {
    private static final String SOURCE = """
            params:
              least: {type: int, default: 5}
              word: "it's"
            sources:
              - name: t
                file: %s
                schema:
                  fields:
                    i: int
                    big: bigint not null
                    u: bigint unsigned
                    d: decimal(8,2)
                    wide: decimal(30,4)
                    x: double
                    f: float
                    s: varchar(10)
                    pat: string
                    unit: string
                    b: boolean
                    raw: bytes
                    day: date
                    time: time
                    ts: timestamp
                    tz: timestamp_tz
                    tags: array<string>
                    m: map<string,int>
                    who: "struct<name: string, home: struct<City: string>>"
                    j: json
                    ni: int
                    ns: string
                    nts: timestamp
                    key: int
                    end: int
                    a.b: int
                    Twin: int
                    TWIN: int
            transforms:
            """;
    private static final String ROW = """
            {"i":7,"big":9223372036854775807,"u":18446744073709551615,"d":2.25,"wide":-12345678901234567890.5678,"x":0.1,"f":1.5,\
            "s":"né😀 b","pat":"n_%","unit":"month","b":true,"raw":"AP8=","day":"2024-01-31","time":"14:30:05",\
            "ts":"2024-01-31T08:00:00.25","tz":"2024-03-31T00:30:00Z","tags":["p",null,"q"],"m":{"k":1},\
            "who":{"name":"Ann","home":{"City":"Oslo"}},"j":{"n":1.50,"t":"x","l":[4,5]},"key":1,"end":2,"a.b":3,"Twin":4,"TWIN":5}
            """;
    private static final String ARROW = " => ";
    private static final String BAD = "bad: ";

    private Trial() {}

    static String code(String line) {
        return line.substring(0, line.lastIndexOf(ARROW));
    }

    static String outcome(String line) {
        return line.substring(line.lastIndexOf(ARROW) + ARROW.length());
    }

    /** The lines of a resource beside this class, but for blank ones and comments. */
    static List<String> lines(String resource) throws IOException {
        try (InputStream in = Trial.class.getResourceAsStream(resource)) {
            return new String(in.readAllBytes(), UTF_8)
                    .lines()
                    .filter(line -> !line.isBlank() && !line.startsWith("#"))
                    .toList();
        }
    }

    /** An outcome is JSON with single quotes, or {@code bad:} and a part of the bad row's message. */
    static Stream<DynamicTest> values(Path folder, List<String> lines) throws Exception {
        StringBuilder yaml = new StringBuilder(SOURCE.formatted("in.jsonl"));
        StringBuilder sinks = new StringBuilder("sinks:\n");
        List<String> bad =
                lines.stream().filter(line -> outcome(line).startsWith(BAD)).toList();
        List<String> good = lines.stream().filter(line -> !bad.contains(line)).toList();
        yaml.append(node(
                "good",
                IntStream.range(0, good.size())
                        .mapToObj(i -> code(good.get(i)) + " AS c" + i)
                        .collect(joining(",\n      ", "SELECT ", " FROM t"))));
        sinks.append("  - {name: out, input: good, file: out.jsonl}\n");
        for (int i = 0; i < bad.size(); i++) {
            yaml.append(node("bad" + i, "SELECT CAST((" + code(bad.get(i)) + ") AS STRING) AS c FROM t"))
                    .append("    on_error: reject\n");
        }
        if (!bad.isEmpty()) {
            sinks.append("  - {name: passed, file: passed.jsonl, input: "
                    + IntStream.range(0, bad.size()).mapToObj(i -> "bad" + i).toList() + "}\n");
            sinks.append("  - {name: failed, file: failed.jsonl, input: "
                    + IntStream.range(0, bad.size())
                            .mapToObj(i -> "bad" + i + ".rejects")
                            .toList() + "}\n");
        }
        Files.writeString(Files.createDirectories(folder).resolve("in.jsonl"), ROW);
        BuiltPipeline built = BuiltPipeline.of(folder, yaml.append(sinks).toString());
        BuiltPipeline.Result result = built.run(
                built.process(List.of("-Duser.timezone=Asia/Kathmandu", "-Duser.language=tr"), List.of()), "");
        assertThat(result.exit()).as(result.stderr()).isZero();

        String[] values = Files.readString(folder.resolve("out.jsonl"))
                .strip()
                .replaceFirst("}$", "")
                .split("[{,]\"c\\d+\":");
        Map<String, String> messages = new HashMap<>();
        for (String reject : bad.isEmpty() ? List.<String>of() : Files.readAllLines(folder.resolve("failed.jsonl"))) {
            var fields = new ObjectMapper().readTree(reject);
            messages.put(fields.get("node").asText(), fields.get("message").asText());
        }
        return lines.stream()
                .map(line -> DynamicTest.dynamicTest(line, () -> {
                    if (bad.contains(line)) {
                        assertThat(messages.get("bad" + bad.indexOf(line)))
                                .as(line)
                                .contains(outcome(line).substring(BAD.length()));
                    } else {
                        assertThat(values[good.indexOf(line) + 1].replace('"', '\''))
                                .as(line)
                                .isEqualTo(outcome(line));
                    }
                }));
    }

    /** A {@code ^} in each query marks the place of its first error, and the outcome is a part of the report. */
    static Stream<DynamicTest> mistakes(Path folder, List<String> lines) {
        return lines.stream()
                .map(line -> DynamicTest.dynamicTest(line, () -> {
                    String query = code(line).matches("\\^?(SELECT|WITH|DELETE).*")
                            ? code(line)
                            : "SELECT " + code(line) + " FROM t";
                    Files.writeString(
                            folder.resolve("p.yaml"),
                            SOURCE.formatted("in.jsonl") + node("q", query.replace("^", ""))
                                    + "sinks:\n  - {name: out, file: out.jsonl}\n");
                    String place = "p.yaml:" + (SOURCE.lines().count() + 4) + ":" + (7 + query.indexOf('^')) + ":";
                    assertThat(BuiltPipeline.compile(folder, BuildEnvironment.empty())
                                    .problems()
                                    .report())
                            .as(line)
                            .contains(place, outcome(line));
                }));
    }

    private static String node(String name, String query) {
        return "  - name: " + name + "\n    input: t\n    sql: |\n      " + query + "\n";
    }
}
