package dev.cannery.codegen;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cannery.api.plan.Factory;
import dev.cannery.codegen.internal.check.BuildEnvironment;
import dev.cannery.codegen.internal.java.Javac;
import dev.cannery.codegen.internal.problem.Problem;
import dev.cannery.codegen.internal.problem.Problems;
import dev.cannery.codegen.internal.problem.SourceFile;
import dev.cannery.codegen.internal.read.plugin.Catalog;
import dev.cannery.codegen.internal.read.plugin.PluginLoader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Plugins from the project's dependencies, loaded apart from the compiler. */
class PluginsTest {
    @TempDir
    private Path folder;

    private Path plugin(String name, String key, String plan) throws IOException {
        Path classes = folder.resolve(name + "-classes");
        String source = """
                import dev.cannery.api.plan.*;
                public class %s implements TransformFactory<%1$s.Options> {
                    public record Options() {}
                    public String key() { return "%s"; }
                    public Class<Options> options() { return Options.class; }
                    public Lineage lineage() { return Lineage.DROPPED; }
                    public void plan(Options options, TransformPlanning planning) { %s }
                    public record Pass(dev.cannery.api.run.TransformContext context) implements dev.cannery.api.run.Transform {
                        public void process(dev.cannery.api.data.Row row) { context.output().emit(); }
                    }
                }""".formatted(name, key, plan);
        try (Javac javac = new Javac(Javac.ownClasspath())) {
            assertThat(javac.compile(Map.of("p/" + name + ".java", "package p;" + source), classes))
                    .isEmpty();
        }
        Files.writeString(
                Files.createDirectories(classes.resolve("META-INF/services")).resolve(Factory.class.getName()),
                "p." + name);
        return classes;
    }

    private static Problems compile(PluginLoader loader, String node) {
        String yaml = "sources: [{name: t, file: in.csv, schema: {fields: {a: int}}}]\ntransforms: [{name: n, " + node
                + "}]\nsinks: [{name: out, file: out.csv}]";
        return new dev.cannery.codegen.internal.Compiler(new Catalog(loader), BuildEnvironment.empty())
                .compile(List.of(new SourceFile(Path.of("p.yaml"), yaml)))
                .problems();
    }

    @Test
    void twoPluginsWithOneKeyAreBothNamed() throws IOException {
        try (PluginLoader loader = new PluginLoader(List.of(plugin("One", "same", ""), plugin("Two", "same", "")))) {
            assertThatThrownBy(() -> new Catalog(loader))
                    .hasMessageContainingAll("'same'", "One-classes", "Two-classes");
        }
    }

    @Test
    void aPluginSeesTheApiButNotTheCompilersLibraries() throws Exception {
        try (PluginLoader loader = new PluginLoader(List.of())) {
            assertThat(loader.loadClass(Factory.class.getName())).isSameAs(Factory.class);
            assertThatThrownBy(() -> loader.loadClass("com.palantir.javapoet.CodeBlock"))
                    .isInstanceOf(ClassNotFoundException.class);
        }
    }

    @Test
    void aFactorysFaultsAreBuildErrorsAndDroppedLineageIsAWarning() throws IOException {
        List<Path> plugins = List.of(
                plugin("Idle", "idle", ""),
                plugin("Wrong", "wrong", "planning.runs(Pass.class, 7);"),
                plugin("Vague", "vague", "planning.runs(Pass.class);"));
        try (PluginLoader loader = new PluginLoader(plugins)) {
            assertThat(compile(loader, "idle: true").report()).contains("planned no runtime");
            assertThat(compile(loader, "wrong: true").report())
                    .contains("constructor that takes (TransformContext, Integer)");
            Problems problems = compile(loader, "vague: true, metadata: {from: lineage}");
            assertThat(problems.hasErrors()).isFalse();
            assertThat(problems.of(Problem.Severity.WARNING))
                    .singleElement()
                    .extracting(Problem::message)
                    .isEqualTo("lineage is null here");
        }
    }
}
