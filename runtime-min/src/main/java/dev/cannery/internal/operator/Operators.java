package dev.cannery.internal.operator;

import dev.cannery.api.plan.Shape;
import dev.cannery.api.run.AsyncTransform;
import dev.cannery.internal.graph.Operator;
import dev.cannery.internal.graph.OperatorContext;
import dev.cannery.internal.graph.Vertex;

/** Picks the way to run a transform that is not fused. */
public final class Operators {
    private Operators() {}

    public static Operator create(Vertex.Operate vertex, OperatorContext context) {
        OperatorEnvironment environment = new OperatorEnvironment(vertex, context);
        Shape shape = vertex.operation().shape();
        boolean keyed = shape == Shape.KEYED && !environment.key(0).isEmpty();
        if (keyed && environment.isStream()) {
            SwappingStore store = new SwappingStore(environment);
            TransformInstance copy = environment.open(0, store);
            return new SerialOperator(
                    environment,
                    copy,
                    copy.transform() instanceof Join
                            ? new StreamJoin(environment, copy)
                            : new StreamKeys(environment, copy, store));
        }
        GroupStore store = new GroupStore(environment);
        TransformInstance copy = environment.open(0, store);
        if (keyed) {
            return copy.transform() instanceof Join
                    ? new JoinOperator(environment, copy, store)
                    : new GroupOperator(environment, copy, store);
        }
        if (copy.transform() instanceof Sort sort) {
            return new SortOperator(environment, sort);
        }
        if (shape == Shape.ASYNC && copy.transform() instanceof AsyncTransform<?> async) {
            return new SerialOperator(environment, copy, new AsyncWindow<>(copy, async));
        }
        return new SerialOperator(environment, copy, new OneByOne(copy, shape == Shape.KEYED));
    }
}
