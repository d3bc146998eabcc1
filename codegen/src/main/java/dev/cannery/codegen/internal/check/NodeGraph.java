package dev.cannery.codegen.internal.check;

import dev.cannery.codegen.internal.plan.Plan;
import dev.cannery.codegen.internal.problem.Problems;
import dev.cannery.codegen.internal.read.NodeSpec;
import dev.cannery.codegen.internal.read.PipelineSpec;
import java.util.List;

/** A valid pipeline's graph, by the names of its nodes. */
public final class NodeGraph {
    private final InputResolver wiring;

    public NodeGraph(PipelineSpec spec) {
        wiring = new InputResolver(spec, new Problems());
    }

    /** What a node reads, each as {@code node} or {@code node.output}, with defaults and second names resolved. */
    public List<String> into(NodeSpec node) {
        return wiring.links(node).stream()
                .map(link -> link.node().name() + (link.output().equals(Plan.MAIN) ? "" : "." + link.output()))
                .toList();
    }
}
