package dev.cannery.codegen.internal.implement;

import dev.cannery.api.plan.Shape;
import dev.cannery.codegen.internal.plan.Algorithm;
import dev.cannery.codegen.internal.plan.Edge;
import dev.cannery.codegen.internal.plan.Plan;
import dev.cannery.codegen.internal.plan.Step;
import dev.cannery.internal.operator.Sort;
import dev.cannery.internal.operator.relational.Lookup;
import dev.cannery.internal.operator.relational.Nest;
import java.util.IdentityHashMap;
import java.util.Set;

/** Chooses the algorithm of each step that is not fused, by its shape, its keys and whether its rows are a stream. */
final class AlgorithmChoice {
    private static final Set<String> JOINS = Set.of(Lookup.class.getName(), Nest.class.getName());

    private AlgorithmChoice() {}

    static IdentityHashMap<Step, Algorithm> of(Plan plan) {
        IdentityHashMap<Step, Algorithm> chosen = new IdentityHashMap<>();
        for (Step step : plan.steps()) {
            if (step instanceof Step.Hosted hosted && !hosted.isPerRow()) {
                chosen.put(step, of(hosted));
            }
        }
        return chosen;
    }

    private static Algorithm of(Step.Hosted step) {
        String runtime = step.runtime().runtime();
        if (step.shape() == Shape.ASYNC) {
            return Algorithm.ASYNC;
        } else if (step.shape() != Shape.KEYED) {
            return runtime.equals(Sort.class.getName()) ? Algorithm.SORT : Algorithm.SINGLE_COPY;
        } else if (step.intake().get(0).key().isEmpty()) {
            return Algorithm.ONE_GROUP;
        }
        boolean stream = step.inputs().stream().map(Edge::table).anyMatch(table -> table.changes() || !table.bounded());
        if (JOINS.contains(runtime)) {
            return stream ? Algorithm.STREAM_JOIN : Algorithm.HASH_JOIN;
        }
        return stream ? Algorithm.STREAM_GROUP : Algorithm.GROUP;
    }
}
