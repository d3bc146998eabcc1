package dev.cannery.testkit.internal;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cannery.api.RunOptions;
import dev.cannery.api.data.Table;
import dev.cannery.api.plan.TransformFactory;
import dev.cannery.api.run.RunException;
import dev.cannery.codegen.internal.Compilation;
import dev.cannery.codegen.internal.Compiler;
import dev.cannery.codegen.internal.check.BuildEnvironment;
import dev.cannery.codegen.internal.emit.Emitter;
import dev.cannery.codegen.internal.java.Folders;
import dev.cannery.codegen.internal.java.Javac;
import dev.cannery.codegen.internal.plan.Edge;
import dev.cannery.codegen.internal.plan.Plan;
import dev.cannery.codegen.internal.problem.Problems;
import dev.cannery.codegen.internal.problem.SourceFile;
import dev.cannery.codegen.internal.read.plugin.Catalog;
import dev.cannery.codegen.internal.read.plugin.Role;
import dev.cannery.internal.cli.Launcher;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** A node, compiled into a pipeline of its own that reads its inputs from files and writes each output with its lineage. */
public final class Bench implements AutoCloseable {
    public static final String REJECTS = "rejects";

    private static final String NODE = "tested";
    private static final String LINEAGE = "testkit lineage";

    private final Path folder;
    private final Plan plan;
    /** For each file that the pipeline writes, the output whose rows it holds. */
    private final List<String> files = new ArrayList<>();

    private final URLClassLoader loader;

    public Bench(String node, List<Input> inputs) {
        plan = compileOrFail(probe(node, inputs)).plans().get(0);
        Compilation compilation = compileOrFail(observed(node, inputs));
        try (Javac javac = new Javac(Javac.ownClasspath())) {
            folder = Files.createTempDirectory("cannery-testkit");
            var errors = javac.compile(compilation.java("tested"), folder.resolve("classes"));
            if (!errors.isEmpty()) {
                throw new AssertionError("the generated Java does not compile: " + errors);
            }
            loader = new URLClassLoader(
                    new URL[] {folder.resolve("classes").toUri().toURL()}, plugins());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The build's report on a node, if it has errors. */
    public static Optional<String> problems(String node, List<Input> inputs) {
        return Optional.of(compile(probe(node, inputs)).problems())
                .filter(Problems::hasErrors)
                .map(Problems::report);
    }

    private static ClassLoader plugins() {
        return Thread.currentThread().getContextClassLoader();
    }

    private static Compilation compile(String yaml) {
        return new Compiler(new Catalog(plugins()), BuildEnvironment.empty())
                .compile(List.of(new SourceFile(Path.of("test.yaml"), yaml)));
    }

    private static Compilation compileOrFail(String yaml) {
        Compilation compilation = compile(yaml);
        if (compilation.problems().hasErrors()) {
            throw new AssertionError(
                    "the build failed with " + compilation.problems().report());
        }
        return compilation;
    }

    /** The pipeline as far as the node. */
    private static String head(String node, List<Input> inputs) {
        StringBuilder yaml = new StringBuilder("params: {folder: .}\nsources:\n");
        for (Input input : inputs) {
            Map<String, String> fields = new LinkedHashMap<>();
            input.columns()
                    .forEach(column -> fields.put(column.name(), column.type().toString()));
            yaml.append(
                    item(Map.of("name", input.name(), "file", file(input.name()), "schema", Map.of("fields", fields))));
        }
        yaml.append("transforms:\n  - name: " + NODE + "\n")
                .append(node.stripIndent().indent(4));
        return yaml + (node.matches("(?s)(.*\\n)?\\s*on_error:.*") ? "" : "    on_error: reject\n");
    }

    /** A pipeline that only lets the node be planned, to learn its outputs. */
    private static String probe(String node, List<Input> inputs) {
        String head = head(node, inputs);
        List<String> outputs =
                head.matches("(?s).*on_error: reject.*") ? List.of(NODE, NODE + "." + REJECTS) : List.of(NODE);
        return head + "  - {name: plain, input: " + outputs + ", metadata: {" + LINEAGE + ": table}, select: ["
                + LINEAGE + "], table_merge: all}\n" + "sinks:\n  - {name: out, file: out.jsonl}\n";
    }

    private String observed(String node, List<Input> inputs) {
        StringBuilder transforms = new StringBuilder(head(node, inputs));
        StringBuilder sinks = new StringBuilder("sinks:\n");
        requireNonNull(plan.outputs().get(NODE)).forEach((output, flows) -> {
            String watcher = "watch " + output;
            transforms.append(item(Map.of(
                    "name",
                    watcher,
                    "input",
                    output.isEmpty() ? NODE : NODE + "." + output,
                    "metadata",
                    Map.of(LINEAGE, "lineage"))));
            for (String table :
                    flows.stream().map(Edge::table).map(Table::name).distinct().toList()) {
                String name = "output " + files.size();
                sinks.append(item(Map.of("name", name, "input", watcher, "tables", table, "file", file(name))));
                files.add(output);
            }
        });
        return transforms.append(sinks).toString();
    }

    private static Map<String, String> file(String name) {
        return Map.of("path", "${folder}/" + name, "format", "jsonl");
    }

    private static String item(Map<String, Object> keys) {
        return "  - " + JsonRows.write(new TreeMap<>(keys)) + "\n";
    }

    /** The factories of the node's kind keys. */
    List<TransformFactory<?>> factories() {
        return plan.spec().nodes(Role.TRANSFORM).get(0).uses().stream()
                .<TransformFactory<?>>map(use -> (TransformFactory<?>) use.factory())
                .toList();
    }

    /** Runs the node on these rows, and gives each output's. */
    public Map<String, List<Observed>> run(List<Input> inputs, int threads) {
        try {
            for (Input input : inputs) {
                Files.write(folder.resolve(input.name()), input.rows());
            }
            Launcher main = (Launcher) loader.loadClass("tested." + Emitter.MAIN_CLASS)
                    .getConstructor()
                    .newInstance();
            main.pipeline(0)
                    .run(new RunOptions().param("folder", folder.toString()).threads(threads));
            Map<String, List<Observed>> outputs = new LinkedHashMap<>();
            for (int i = 0; i < files.size(); i++) {
                List<Observed> rows = outputs.computeIfAbsent(files.get(i), unused -> new ArrayList<>());
                Files.readAllLines(folder.resolve("output " + i)).forEach(line -> rows.add(observe(line)));
            }
            return outputs;
        } catch (RunException e) {
            throw new AssertionError(
                    "the run failed: " + String.valueOf(e.getMessage()).replace(folder + "/", ""), e);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("the generated pipeline cannot be loaded", e);
        }
    }

    /** Takes the lineage, which is the last column, off a row; and the folder off every origin. */
    private Observed observe(String line) {
        String prefix = JsonRows.write(folder + "/");
        String row = line.replace(prefix.substring(1, prefix.length() - 1), "");
        JsonNode lineage = JsonRows.parse(row).get(LINEAGE);
        String json = row.substring(0, row.lastIndexOf(",\"" + LINEAGE + "\":")) + "}";
        return new Observed(
                json,
                lineage.isNull()
                        ? null
                        : lineage.valueStream().map(JsonNode::asText).toList());
    }

    @Override
    public void close() {
        try (loader) {
            Folders.delete(folder);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
