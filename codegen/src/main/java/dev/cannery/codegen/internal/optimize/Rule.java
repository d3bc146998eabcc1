package dev.cannery.codegen.internal.optimize;

import dev.cannery.codegen.internal.plan.Plan;
import dev.cannery.codegen.internal.plan.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** One rewrite of a plan. */
public interface Rule {
    Plan apply(Plan plan);

    /** The plan with each of its compiled steps replaced, in order. */
    static Plan eachStep(Plan plan, UnaryOperator<Step.Compute> rewrite) {
        List<Step> steps = new ArrayList<>();
        for (Step step : plan.steps()) {
            steps.add(step instanceof Step.Compute compute ? rewrite.apply(compute) : step);
        }
        return plan.withSteps(steps);
    }
}
