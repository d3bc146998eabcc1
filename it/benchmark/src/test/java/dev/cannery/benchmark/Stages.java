package dev.cannery.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cannery.codegen.internal.check.BuildEnvironment;
import dev.cannery.codegen.internal.java.JavaNames;
import dev.cannery.codegen.testing.BuiltPipeline;
import dev.cannery.internal.graph.Vertex;
import dev.cannery.internal.run.local.CompiledPipeline;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;

/** Each formula as the one stage of a pipeline. They are built once, and loaded by each of JMH's processes. */
final class Stages {
    private static final Path FOLDER = Settings.FOLDER.resolve("formulas");

    private Stages() {}

    static void build() throws IOException {
        Folders.delete(FOLDER);
        Files.createDirectories(FOLDER);
        for (Formula formula : Formula.values()) {
            for (Side side : Side.of(formula)) {
                if (side != Side.PEER) {
                    Files.writeString(FOLDER.resolve(name(formula, side) + ".yaml"), yaml(formula, side));
                }
            }
        }
        var compilation = BuiltPipeline.compile(FOLDER, BuildEnvironment.empty());
        assertThat(compilation.problems().notes())
                .filteredOn(note -> note.startsWith("compiled"))
                .isNotEmpty()
                .allMatch(note -> note.endsWith("compiled to Java"));
        Files.move(BuiltPipeline.of(FOLDER, compilation).classes(), FOLDER.resolve("classes"));
    }

    private static String name(Formula formula, Side side) {
        return (side.name() + "-" + formula.name()).toLowerCase(Locale.ROOT);
    }

    private static String yaml(Formula formula, Side side) {
        String kind = formula.isScript
                ? "js:\n      compile: " + (side == Side.COMPILED) + "\n      script"
                : "set:\n      result";
        return """
                sources: [{name: users, file: in.csv, schema: {fields: %s}}]
                sinks: [{name: out, file: out.csv}]
                transforms:
                  - name: formula
                    %s: |
                %s""".formatted(Sample.FIELDS, kind, formula.source.indent(8));
    }

    static Vertex.Fused load(Formula formula, Side side) throws Exception {
        ClassLoader loader =
                new URLClassLoader(new URL[] {FOLDER.resolve("classes").toUri().toURL()});
        String type = "pipelines." + new JavaNames().type(name(formula, side) + " pipeline");
        CompiledPipeline pipeline =
                (CompiledPipeline) loader.loadClass(type).getConstructor().newInstance();
        return (Vertex.Fused) pipeline.graph().vertices().get(1);
    }
}
