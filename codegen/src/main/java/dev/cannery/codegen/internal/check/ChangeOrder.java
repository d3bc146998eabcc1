package dev.cannery.codegen.internal.check;

import dev.cannery.codegen.internal.plan.Edge;
import dev.cannery.codegen.internal.plan.Step;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Finds a change stream that forks and is united again after a step that is not fused, where its changes lose their order. */
final class ChangeOrder {
    private ChangeOrder() {}

    /** The node by which one of these edges comes and another, of the same source table, does not. */
    static Optional<String> among(List<Edge> united, List<Step> steps) {
        Map<Edge, Map<Edge, Step>> heads = heads(steps);
        Map<Edge, Step> seen = new HashMap<>();
        for (Edge edge : united) {
            for (Map.Entry<Edge, Step> head : heads.getOrDefault(edge, Map.of()).entrySet()) {
                Step step = head.getValue();
                Step other = seen.putIfAbsent(head.getKey(), step);
                if (other != null && !other.outputs().equals(step.outputs())) {
                    return Optional.of((step instanceof Step.Read ? other : step).node());
                }
            }
        }
        return Optional.empty();
    }

    /** For each change stream, and each source table behind it, the last step that took its rows in batches. */
    private static Map<Edge, Map<Edge, Step>> heads(List<Step> steps) {
        Map<Edge, Map<Edge, Step>> heads = new HashMap<>();
        for (Step step : steps) {
            Map<Edge, Step> behind = new LinkedHashMap<>();
            step.inputs().forEach(input -> behind.putAll(heads.getOrDefault(input, Map.of())));
            if (step instanceof Step.Transforming transform && !transform.isPerRow()) {
                behind.replaceAll((table, earlier) -> step);
            }
            for (Edge output : step.outputs()) {
                if (output.table().changes()) {
                    heads.put(output, step instanceof Step.Read ? Map.of(output, step) : behind);
                }
            }
        }
        return heads;
    }
}
