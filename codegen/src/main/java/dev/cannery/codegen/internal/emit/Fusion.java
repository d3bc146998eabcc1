package dev.cannery.codegen.internal.emit;

import dev.cannery.codegen.internal.plan.Edge;
import dev.cannery.codegen.internal.plan.Plan;
import dev.cannery.codegen.internal.plan.Step;
import dev.cannery.codegen.internal.plan.tree.Trees;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Groups a plan's per-row steps into stages. */
public final class Fusion {
    /** Keeps a stage's constructor, which sets up every step, far from the limit on a method's size. */
    private static final int MOST_WEIGHT = 2000;

    private static final int WEIGHT_OF_A_STEP = 20;

    private final IdentityHashMap<Step, FusedStage> stages = new IdentityHashMap<>();
    private final Map<Edge, List<Step>> readers = new HashMap<>();

    /** A tree of steps that rows enter at the first. */
    public static final class FusedStage {
        private final List<Step.Transforming> steps = new ArrayList<>();
        private int weight;

        public List<Step.Transforming> steps() {
            return steps;
        }

        public Edge input() {
            return steps.get(0).inputs().get(0);
        }
    }

    public Fusion(Plan plan) {
        Map<Edge, FusedStage> makers = new HashMap<>();
        for (Step step : plan.steps()) {
            step.inputs().forEach(flow -> readers.computeIfAbsent(flow, unused -> new ArrayList<>())
                    .add(step));
            if (step instanceof Step.Transforming transform && transform.isPerRow()) {
                int weight = WEIGHT_OF_A_STEP + (step instanceof Step.Compute compute ? Trees.size(compute.body()) : 0);
                FusedStage above = makers.get(step.inputs().get(0));
                FusedStage stage = above == null || above.weight + weight > MOST_WEIGHT ? new FusedStage() : above;
                stage.steps.add(transform);
                stage.weight += weight;
                stages.put(step, stage);
                step.outputs().forEach(flow -> makers.put(flow, stage));
            }
        }
    }

    /** The stage that a step is in, if it is fused. */
    public Optional<FusedStage> stageOf(Step step) {
        return Optional.ofNullable(stages.get(step));
    }

    /** The steps of a stage that read a flow. */
    List<Step> readersIn(FusedStage stage, Edge flow) {
        return readers.getOrDefault(flow, List.of()).stream()
                .filter(step -> stage.equals(stages.get(step)))
                .toList();
    }

    /** The flows of a stage that steps outside it read. */
    List<Edge> outputs(FusedStage stage) {
        return stage.steps.stream()
                .flatMap(step -> step.outputs().stream())
                .filter(flow -> readersIn(stage, flow).size()
                        < readers.getOrDefault(flow, List.of()).size())
                .toList();
    }
}
