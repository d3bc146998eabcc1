package dev.cannery.codegen.internal;

import dev.cannery.codegen.internal.check.BuildEnvironment;
import dev.cannery.codegen.internal.check.PipelineContext;
import dev.cannery.codegen.internal.check.Planner;
import dev.cannery.codegen.internal.plan.Plan;
import dev.cannery.codegen.internal.problem.Problems;
import dev.cannery.codegen.internal.problem.SourceFile;
import dev.cannery.codegen.internal.read.PipelineParser;
import dev.cannery.codegen.internal.read.plugin.Catalog;
import dev.cannery.codegen.internal.tools.test.TestReader;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The compiler, in four phases that run one way.
 *
 * <ol>
 *   <li>{@link PipelineParser} reads the YAML into params and nodes that remember where they were written.
 *   <li>{@link Planner} resolves schemas, wires the graph, and asks each node's factory for its output tables.
 *   <li>As they plan, factories lower CEL, SQL and JavaScript into one typed {@linkplain Statement tree}.
 *   <li>{@link Emitter} writes the plan as Java.
 * </ol>
 *
 * The first three find every problem of every file; the last sees only valid plans.
 */
public final class Compiler {
    private final Catalog catalog;
    private final BuildEnvironment environment;

    public Compiler(Catalog catalog, BuildEnvironment environment) {
        this.catalog = catalog;
        this.environment = environment;
    }

    /** Plans the pipelines and checks their tests. A pipeline whose only errors are in its tests keeps its plan. */
    public Compilation compile(List<SourceFile> files) {
        Compilation compilation = plan(files);
        for (Plan plan : compilation.plans()) {
            new TestReader(plan, environment, catalog.plugins(), compilation.problems()).read();
        }
        return compilation;
    }

    /** Plans the pipelines, whatever their tests say. */
    public Compilation plan(List<SourceFile> files) {
        Problems problems = new Problems();
        List<Plan> plans = new ArrayList<>();
        Map<String, SourceFile> byName = new HashMap<>();
        for (SourceFile file : files) {
            SourceFile namesake = byName.putIfAbsent(file.stem(), file);
            if (namesake != null) {
                problems.error(
                        file.at(0),
                        "the pipeline name '" + file.stem() + "' is taken by " + namesake.path(),
                        "rename one file");
            }
            int mark = problems.mark();
            new PipelineParser(catalog, problems)
                    .parse(file)
                    .map(spec -> new Planner(new PipelineContext(spec, catalog, environment, problems)).plan())
                    .filter(plan -> problems.mark() == mark)
                    .ifPresent(plans::add);
        }
        return new Compilation(plans, problems);
    }
}
