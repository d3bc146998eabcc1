package dev.cannery.codegen.internal.check;

import dev.cannery.codegen.internal.plan.Edge;
import dev.cannery.codegen.internal.problem.Problems;
import dev.cannery.codegen.internal.read.NodeSpec;
import java.util.List;
import java.util.Set;

/**
 * The tables that reach a node.
 *
 * @param incomplete whether an error upstream may have cost it some
 */
record Inputs(List<Edge> edges, boolean incomplete) {
    /** Those that the node's {@code tables} key names, or all. */
    List<Edge> chosenBy(NodeSpec node, Problems problems) {
        if (node.keys().tables().isEmpty()) {
            return edges;
        }
        List<String> names = edges.stream().map(edge -> edge.table().name()).toList();
        Set<String> chosen = TablePatterns.match(node.keys().tables().get(), names, (pattern, message, hint) -> {
            if (!incomplete) {
                problems.error(node.places().of(pattern), message, hint);
            }
        });
        return edges.stream()
                .filter(edge -> chosen.contains(edge.table().name()))
                .toList();
    }
}
