package dev.cannery.codegen.internal.tools.trial;

import static java.util.Objects.requireNonNull;

import dev.cannery.api.plan.Factory;
import dev.cannery.codegen.internal.Compiler;
import dev.cannery.codegen.internal.emit.Emitter;
import dev.cannery.codegen.internal.java.Javac;
import dev.cannery.codegen.internal.optimize.Optimizer;
import dev.cannery.codegen.internal.plan.Construction;
import dev.cannery.codegen.internal.plan.Edge;
import dev.cannery.codegen.internal.plan.Plan;
import dev.cannery.codegen.internal.plan.Step;
import dev.cannery.codegen.internal.plan.Target;
import dev.cannery.codegen.internal.read.NodeSpec;
import dev.cannery.codegen.internal.read.plugin.PluginLoader;
import dev.cannery.internal.cli.Launcher;
import dev.cannery.internal.graph.ResyncPlan;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import javax.tools.Diagnostic;
import javax.tools.JavaFileObject;

/** Compiles plans for trials. Keep one for many, since javac's first look at the class path is its slowest. */
public final class TrialCompiler implements AutoCloseable {
    private static final String PACKAGE = "pipelines";

    /** What the generated code names in the place of every sink. It is never constructed. */
    private static final String PLACEHOLDER = """
            package pipelines;

            final class Placeholder implements dev.cannery.api.run.Sink {
                Placeholder(Object context) {}

                public Writer writer(dev.cannery.api.data.Row row, Refusals refusals) {
                    throw new UnsupportedOperationException();
                }
            }
            """;

    private final ClassLoader plugins;
    private final Javac javac;

    /** Takes the loader of the project's dependencies, which must stay open as long as any trial. */
    public TrialCompiler(ClassLoader plugins) throws IOException {
        this.plugins = plugins;
        this.javac = new Javac(PluginLoader.classpath(plugins));
    }

    /** Compiles a plan, and runs it once. */
    public TrialResult run(Plan plan, TrialOptions options) throws IOException {
        try (Trial trial = compile(plan)) {
            return trial.run(options);
        }
    }

    /** Compiles a plan that had no errors, for any number of runs. */
    public synchronized Trial compile(Plan plan) throws IOException {
        Plan tapped = tapped(plan);
        Map<String, String> sources =
                new TreeMap<>(Compiler.generate(List.of(tapped), Optimizer.KEEPING_COLUMNS, PACKAGE, Target.PLAIN));
        sources.put(PACKAGE + "/Placeholder.java", PLACEHOLDER);
        ClassFolder classes = new ClassFolder(plugins);
        try {
            javac.useSources(plan.spec().file().path().resolveSibling("../java"));
            List<Diagnostic<? extends JavaFileObject>> errors = javac.compile(sources, classes.path());
            if (!errors.isEmpty()) {
                throw new IOException("the Java of '" + plan.name() + "' does not compile: " + errors.get(0));
            }
            Launcher main = (Launcher) classes.loadClass(PACKAGE + "." + Emitter.MAIN_CLASS)
                    .getConstructor()
                    .newInstance();
            return new Trial(tapped, main.pipeline(0), classes);
        } catch (ReflectiveOperationException | IOException | RuntimeException e) {
            classes.close();
            throw e instanceof IOException fault
                    ? fault
                    : new IOException("cannot load '" + plan.name() + "': " + e, e);
        }
    }

    /** The plan without its sinks' runtimes, and with a sink of no node on every edge that a result shows. */
    private static Plan tapped(Plan plan) {
        Construction placeholder = new Construction("Placeholder", List.of(), Optional.empty());
        List<Step> steps = new ArrayList<>();
        Set<Edge> shown = new LinkedHashSet<>();
        Factory<?> anySink = null;
        for (Step step : plan.steps()) {
            if (step instanceof Step.Write write) {
                anySink = write.factory();
                steps.add(new Step.Write(
                        write.node(), anySink, write.inputs(), write.target(), write.key(), placeholder));
            } else {
                steps.add(step);
            }
        }
        for (NodeSpec node : plan.spec().nodes()) {
            shown.addAll(plan.inputs(node.name()));
            plan.outputs().getOrDefault(node.name(), Map.of()).values().forEach(shown::addAll);
        }
        for (Edge edge : shown) {
            steps.add(new Step.Write(
                    Rewiring.TAP, requireNonNull(anySink), List.of(edge), Optional.empty(), List.of(), placeholder));
        }
        return new Plan(plan.spec(), steps, plan.outputs(), plan.needsLineage(), ResyncPlan.NONE);
    }

    @Override
    public void close() throws IOException {
        javac.close();
    }
}
