package dev.cannery.codegen.internal.implement;

import dev.cannery.codegen.internal.plan.PhysicalPlan;
import dev.cannery.codegen.internal.plan.Plan;
import dev.cannery.codegen.internal.plan.tree.DeepStack;

/** Makes the physical plan. */
public final class Implementer {
    private Implementer() {}

    public static PhysicalPlan implement(Plan logical) {
        Plan plan = new Pipelining(logical).withBuiltSidesFirst();
        return DeepStack.call(() ->
                new PhysicalPlan(plan, Fusion.stages(plan), AlgorithmChoice.of(plan), Linking.optionalParts(plan)));
    }
}
