package dev.cannery.codegen.internal;

import dev.cannery.codegen.internal.optimize.Optimizer;
import dev.cannery.codegen.internal.plan.Plan;
import dev.cannery.codegen.internal.plan.Target;
import dev.cannery.codegen.internal.problem.Problems;
import java.util.List;
import java.util.SortedMap;

/** The plans of the pipelines that had no errors, and all that the compiler has to say. */
public record Compilation(List<Plan> plans, Problems problems) {
    /** The Java of every pipeline, by path below the source root. Only for a compilation without errors. */
    public SortedMap<String, String> java(String packageName) {
        return java(packageName, Target.PLAIN, Optimizer.ALL);
    }

    /** The same, with a main class for the target of the environment in which it was compiled. */
    public SortedMap<String, String> java(String packageName, Target target, Optimizer optimizer) {
        if (problems.hasErrors()) {
            throw new IllegalStateException(problems.report());
        }
        return Compiler.generate(plans, optimizer, packageName, target);
    }
}
