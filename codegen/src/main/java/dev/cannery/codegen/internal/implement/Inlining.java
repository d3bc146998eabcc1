package dev.cannery.codegen.internal.implement;

import dev.cannery.codegen.internal.plan.Edge;
import dev.cannery.codegen.internal.plan.Step;
import dev.cannery.codegen.internal.plan.tree.Statement;
import dev.cannery.codegen.internal.plan.tree.Trees;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/**
 * Decides which steps of a stage share a method. The aim is one method for each node that does work: the columns of a
 * {@code set} stand together, and a node that only renames or drops is counted where its rows come from.
 */
final class Inlining {
    private final List<Step.Transforming> steps;
    private final List<Edge> exits;
    private final Map<Edge, Step.Transforming> makers = new HashMap<>();
    private final IdentityHashMap<Step, Step> methods = new IdentityHashMap<>();

    private Inlining(List<Step.Transforming> steps, List<Edge> exits) {
        this.steps = steps;
        this.exits = exits;
    }

    /** For each step that needs no method of its own, the step whose method has its code. */
    static IdentityHashMap<Step, Step> of(List<Step.Transforming> steps, List<Edge> exits) {
        Inlining inlining = new Inlining(steps, exits);
        steps.forEach(inlining::place);
        return inlining.methods;
    }

    private void place(Step.Transforming step) {
        Step.Transforming before = makers.get(step.inputs().get(0));
        step.outputs().forEach(edge -> makers.put(edge, step));
        if (before != null && step instanceof Step.Compute compute && (compute.onlyReshapes() || continues(compute))) {
            methods.put(step, methods.getOrDefault(before, before));
        }
    }

    /**
     * Whether a step can stand at the end of the method that leads to it. The last work there must be of the same node, and
     * nothing may follow the passing on of the row, since a bad row leaves the whole method.
     */
    private boolean continues(Step.Compute step) {
        Edge edge = step.input();
        while (!exits.contains(edge) && hasOneReader(edge) && makers.get(edge) instanceof Step.Compute before) {
            if (!before.onlyReshapes()) {
                return before.node().equals(step.node()) && passesOnLast(before, edge);
            } else if (!methods.containsKey(before)) {
                return true; // That method does no work yet.
            }
            edge = before.input();
        }
        return false;
    }

    private boolean hasOneReader(Edge edge) {
        return steps.stream().filter(step -> step.inputs().get(0).equals(edge)).count() == 1;
    }

    /** Whether a step gives rows to an edge in one place only, as its last act. On a change stream, old rows leave in another. */
    private static boolean passesOnLast(Step.Compute step, Edge edge) {
        return edge.equals(step.outputs().get(0))
                && !step.input().table().changes()
                && Collections.frequency(Trees.all(step.body()), Statement.Emit.MAIN) == 1
                && endsWithEmit(step.body());
    }

    private static boolean endsWithEmit(Statement statement) {
        if (statement instanceof Statement.Block block) {
            List<Statement> parts = block.statements();
            return !parts.isEmpty() && endsWithEmit(parts.get(parts.size() - 1));
        } else if (statement instanceof Statement.If branch) {
            return endsWithEmit(branch.then()) || endsWithEmit(branch.otherwise());
        }
        return Statement.Emit.MAIN.equals(statement);
    }
}
