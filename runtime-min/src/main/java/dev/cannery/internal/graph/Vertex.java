package dev.cannery.internal.graph;

import dev.cannery.api.run.RunContext;
import dev.cannery.api.run.Sink;
import dev.cannery.api.run.Source;
import java.util.List;

/**
 * A piece of a pipeline that an engine runs as one. Where it has a {@code type}, that is its runtime's class, by which an
 * engine can tell what more the runtime offers without constructing one.
 */
public sealed interface Vertex {
    default List<Flow> inputs() {
        return List.of();
    }

    default List<Flow> outputs() {
        return List.of();
    }

    /** The nodes whose work is done here. */
    default List<Node> nodes() {
        return List.of();
    }

    /** Whether all the rows that enter or leave it come to an end. */
    default boolean isBounded() {
        boolean bounded = true;
        for (Flow flow : inputs()) {
            bounded &= flow.table().bounded();
        }
        for (Flow flow : outputs()) {
            bounded &= flow.table().bounded();
        }
        return bounded;
    }

    /** A source, with a flow for each of its tables. */
    record Read(Node node, List<Flow> outputs, Class<?> type, RuntimeConstructor<RunContext, Source<?>> source)
            implements Vertex {
        /** Whether a later run goes on where this one ends. */
        public boolean hasPosition() {
            boolean incremental = false;
            for (Flow flow : outputs) {
                incremental |= flow.table().incremental();
            }
            return incremental || !isBounded();
        }

        @Override
        public List<Node> nodes() {
            return List.of(node);
        }
    }

    /** Fused per-row nodes. */
    record Fused(List<Node> nodes, List<Flow> inputs, List<Flow> outputs, RuntimeConstructor<StageContext, Stage> stage)
            implements Vertex {}

    /** Flows with the same columns, in any order, joined into one. */
    record Union(List<Flow> inputs, List<Flow> outputs) implements Vertex {}

    /**
     * A node's step that sees more than one row at a time.
     *
     * @param entering for each input, whether its rows come from outside the node, and so are counted here
     * @param leaving whether the main output's rows leave the node
     */
    record Operate(
            Node node,
            List<Flow> inputs,
            List<Flow> outputs,
            Operation operation,
            List<Boolean> entering,
            boolean leaving)
            implements Vertex {
        @Override
        public List<Node> nodes() {
            return List.of(node);
        }
    }

    /** The bad rows of a node whose {@code on_error} is {@code reject}. */
    record Rejects(Node node, List<Flow> outputs) implements Vertex {}

    /** A sink, for one table. */
    record Write(Node node, List<Flow> inputs, Class<?> type, RuntimeConstructor<RunContext, Sink> sink)
            implements Vertex {
        @Override
        public List<Node> nodes() {
            return List.of(node);
        }
    }
}
