package dev.cannery.codegen.internal.plan;

import java.util.List;
import java.util.Optional;

/** A plan, with all that is decided about how it runs. */
public record PhysicalPlan(Plan plan, List<FusedStage> stages) {
    /** The stage that begins with this step, if one does. */
    @SuppressWarnings("ReferenceEquality") // Steps are known by identity.
    public Optional<FusedStage> stageFrom(Step step) {
        return stages.stream().filter(stage -> stage.steps().get(0) == step).findFirst();
    }
}
