package dev.cannery.codegen.internal.plan;

import dev.cannery.codegen.internal.model.Flow;
import dev.cannery.codegen.internal.parse.NodeSpec;
import dev.cannery.codegen.internal.problem.Problems;
import java.util.List;
import java.util.Set;

/**
 * The tables that reach a node.
 *
 * @param incomplete whether an error upstream may have cost it some
 */
record Inputs(List<Flow> flows, boolean incomplete) {
    /** Those that the node's {@code tables} key names, or all. */
    List<Flow> chosenBy(NodeSpec node, Problems problems) {
        if (node.keys().tables().isEmpty()) {
            return flows;
        }
        List<String> names = flows.stream().map(flow -> flow.table().name()).toList();
        Set<String> chosen = TablePatterns.match(node.keys().tables().get(), names, (pattern, message, hint) -> {
            if (!incomplete) {
                problems.error(node.places().of(pattern), message, hint);
            }
        });
        return flows.stream()
                .filter(flow -> chosen.contains(flow.table().name()))
                .toList();
    }
}
