package dev.cannery.codegen.internal.plan;

import java.util.IdentityHashMap;
import java.util.List;

/** A tree of per-row steps that becomes one class. A row enters at the first, and passes through without being copied. */
public final class FusedStage {
    private final List<Step.Transforming> steps;
    private final List<Edge> outputs;
    private final IdentityHashMap<Step, Step> methods;

    /**
     * Takes the steps, each after the one that it reads, and the edges that steps outside the stage read.
     *
     * @param inlined for each step that gets no method of its own, the step whose method has its code
     */
    public FusedStage(List<Step.Transforming> steps, List<Edge> outputs, IdentityHashMap<Step, Step> inlined) {
        this.steps = List.copyOf(steps);
        this.outputs = List.copyOf(outputs);
        this.methods = inlined;
    }

    public List<Step.Transforming> steps() {
        return steps;
    }

    public Edge input() {
        return steps.get(0).inputs().get(0);
    }

    public List<Edge> outputs() {
        return outputs;
    }

    /** The names of its nodes, in order. */
    public List<String> nodes() {
        return steps.stream().map(Step::node).distinct().toList();
    }

    /** Those of its steps that read an edge. */
    public List<Step.Transforming> readers(Edge edge) {
        return steps.stream().filter(step -> step.inputs().get(0).equals(edge)).toList();
    }

    public boolean hasMethod(Step step) {
        return !methods.containsKey(step);
    }

    /** The steps whose code stands in a step's method, itself first. */
    @SuppressWarnings("ReferenceEquality") // Steps are known by identity.
    public List<Step.Transforming> inMethodOf(Step head) {
        return steps.stream()
                .filter(step -> methods.getOrDefault(step, step) == head)
                .toList();
    }
}
