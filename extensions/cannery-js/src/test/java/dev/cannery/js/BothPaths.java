package dev.cannery.js;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cannery.codegen.internal.Compilation;
import dev.cannery.codegen.internal.Compiler;
import dev.cannery.codegen.internal.check.BuildEnvironment;
import dev.cannery.codegen.internal.problem.Problems;
import dev.cannery.codegen.internal.problem.SourceFile;
import dev.cannery.codegen.internal.read.plugin.Catalog;
import dev.cannery.codegen.testing.BuiltPipeline;
import dev.cannery.internal.function.js.JsObject;
import dev.cannery.internal.function.js.JsonFunctions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Runs scripts on one table, each compiled and on the engine, in one pipeline and so with one run of javac. */
final class BothPaths {
    /** What one path made of a script: its rows, and its rejects. */
    record Outcome(List<String> rows, List<String> rejects) {}

    private static final Catalog CATALOG = new Catalog(BothPaths.class.getClassLoader());

    private final Path folder;
    private final String fields;

    /** {@code fields} is a YAML mapping on one line, and {@code rows} JSON Lines. */
    BothPaths(String name, String fields, String rows) throws IOException {
        this.folder = Files.createDirectories(Path.of("target", "both", name).toAbsolutePath());
        this.fields = fields;
        Files.writeString(folder.resolve("in.jsonl"), rows);
    }

    /** What the build says of a script: its errors, or else how it runs. */
    String verdict(String script) throws IOException {
        Problems problems = compile(List.of(script), List.of(true)).problems();
        return problems.hasErrors() ? problems.report() : String.join("\n", problems.notes());
    }

    static boolean compiles(String verdict) {
        return verdict.endsWith("compiled to Java");
    }

    private Compilation compile(List<String> scripts, List<Boolean> paths) throws IOException {
        StringBuilder transforms = new StringBuilder();
        StringBuilder sinks = new StringBuilder();
        for (int i = 0; i < scripts.size(); i++) {
            for (boolean compile : paths) {
                String node = node(i, compile);
                transforms.append(
                        "  - name: %s\n    input: t\n    on_error: reject\n    js:\n      compile: %s\n      script: |\n%s"
                                .formatted(node, compile, scripts.get(i).indent(8)));
                sinks.append(
                        "  - {name: %1$s-rows, input: %1$s, file: %1$s.jsonl}\n  - {name: %1$s-bad, input: %1$s.rejects, file: %1$s.bad.jsonl}\n"
                                .formatted(node));
            }
        }
        Path file = Files.writeString(folder.resolve("pipeline.yaml"), """
                params:
                  minimum: {type: int, default: 50}
                  huge: {type: 'decimal(30,2)', default: 8000000000000000000.05}
                sources:
                  - name: t
                    file: in.jsonl
                    schema:
                      fields: %s
                transforms:
                %ssinks:
                %s""".formatted(fields, transforms, sinks));
        return new Compiler(CATALOG, BuildEnvironment.empty()).compile(List.of(SourceFile.read(file)));
    }

    private static String node(int index, boolean compile) {
        return (compile ? "java" : "engine") + index;
    }

    /** Demands the same rows and the same failures of both paths, and gives them for each script. */
    List<Outcome> run(List<String> scripts) throws Exception {
        BuiltPipeline.Result result =
                BuiltPipeline.of(folder, compile(scripts, List.of(true, false))).run("--quiet", "--threads", "1");
        assertThat(result.stderr()).isEmpty();
        assertThat(result.exit()).isZero();
        List<Outcome> outcomes = new ArrayList<>();
        List<String> differences = new ArrayList<>();
        for (int i = 0; i < scripts.size(); i++) {
            Outcome compiled = outcome(node(i, true));
            Outcome engine = outcome(node(i, false));
            if (!compiled.equals(engine)) {
                differences.add(scripts.get(i) + "\n  compiled: " + firstOnlyIn(compiled, engine) + "\n  engine:   "
                        + firstOnlyIn(engine, compiled));
            }
            outcomes.add(compiled);
        }
        assertThat(differences)
                .withFailMessage(() -> differences.size() + " differ:\n" + String.join("\n\n", differences))
                .isEmpty();
        return outcomes;
    }

    private static String firstOnlyIn(Outcome one, Outcome other) {
        return Stream.concat(one.rows().stream(), one.rejects().stream())
                .filter(line -> !other.rows().contains(line) && !other.rejects().contains(line))
                .findFirst()
                .orElse("");
    }

    private Outcome outcome(String node) throws IOException {
        List<String> rejects = new ArrayList<>();
        for (String line : Files.readAllLines(folder.resolve(node + ".bad.jsonl"))) {
            JsObject reject = (JsObject) JsonFunctions.parse(line);
            // The wording of JavaScript's own errors is the engine's affair.
            String message =
                    ((String) reject.get("message")).replaceFirst("(?s)(threw (Type|Range|Syntax)Error).*", "$1");
            rejects.add(reject.get("origin") + " " + reject.get("field") + " " + message);
        }
        return new Outcome(Files.readAllLines(folder.resolve(node + ".jsonl")), rejects);
    }
}
