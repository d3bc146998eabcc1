package dev.cannery.codegen.internal.plan;

import dev.cannery.codegen.internal.model.Plan;
import dev.cannery.codegen.internal.parse.NodeSpec;
import dev.cannery.codegen.internal.parse.PipelineSpec;
import dev.cannery.codegen.internal.problem.Problems;
import java.util.List;

/** A valid pipeline's graph, by the names of its nodes. */
public final class Edges {
    private final Wiring wiring;

    public Edges(PipelineSpec spec) {
        wiring = new Wiring(spec, new Problems());
    }

    /** What a node reads, each as {@code node} or {@code node.output}, with defaults and second names resolved. */
    public List<String> into(NodeSpec node) {
        return wiring.links(node).stream()
                .map(link -> link.node().name() + (link.output().equals(Plan.MAIN) ? "" : "." + link.output()))
                .toList();
    }
}
