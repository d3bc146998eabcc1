package dev.cannery.codegen.internal.implement;

import dev.cannery.codegen.internal.plan.Edge;
import dev.cannery.codegen.internal.plan.FusedStage;
import dev.cannery.codegen.internal.plan.Plan;
import dev.cannery.codegen.internal.plan.Step;
import dev.cannery.codegen.internal.plan.tree.Trees;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Groups a plan's per-row steps into stages. A stage ends where rows are held, united or written, or where it gets too large. */
final class Fusion {
    /** Keeps a stage of many nodes far from the limits on a class's size. It is counted in nodes of trees. */
    private static final int MOST_WEIGHT = 2000;

    private static final int WEIGHT_OF_A_STEP = 20;

    /** A stage in the making. */
    private static final class Group {
        final List<Step.Transforming> steps = new ArrayList<>();
        final Set<Edge> readOutside = new HashSet<>();
        int weight;
    }

    private Fusion() {}

    static List<FusedStage> stages(Plan plan) {
        Map<String, Integer> nodeWeights = new HashMap<>();
        plan.steps().forEach(step -> nodeWeights.merge(step.node(), weight(step), Integer::sum));
        List<Group> groups = new ArrayList<>();
        Map<Edge, Group> makers = new HashMap<>();
        for (Step step : plan.steps()) {
            if (step instanceof Step.Transforming transform && transform.isPerRow()) {
                Edge input = step.inputs().get(0);
                Group group = makers.get(input);
                // A node is never cut, since a bad row is shown as it entered the node.
                boolean entering = step.entersNodeBy(input);
                if (group == null
                        || (entering && group.weight + nodeWeights.getOrDefault(step.node(), 0) > MOST_WEIGHT)) {
                    leave(step, makers);
                    group = new Group();
                    groups.add(group);
                }
                group.steps.add(transform);
                group.weight += weight(step);
                for (Edge output : step.outputs()) {
                    makers.put(output, group);
                }
            } else {
                leave(step, makers);
            }
        }
        return groups.stream().map(Fusion::finish).toList();
    }

    private static int weight(Step step) {
        return WEIGHT_OF_A_STEP + (step instanceof Step.Compute compute ? Trees.size(compute.body()) : 0);
    }

    /** Notes that a step reads its inputs from outside the stages that make them. */
    private static void leave(Step reader, Map<Edge, Group> makers) {
        for (Edge input : reader.inputs()) {
            Group maker = makers.get(input);
            if (maker != null) {
                maker.readOutside.add(input);
            }
        }
    }

    private static FusedStage finish(Group group) {
        List<Edge> outputs = group.steps.stream()
                .flatMap(step -> step.outputs().stream())
                .filter(group.readOutside::contains)
                .toList();
        return new FusedStage(group.steps, outputs, Inlining.of(group.steps, outputs));
    }
}
