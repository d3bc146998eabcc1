package dev.cannery.internal.operator;

import dev.cannery.api.plan.Shape;
import dev.cannery.api.run.AsyncTransform;
import dev.cannery.internal.graph.Operator;
import dev.cannery.internal.graph.OperatorContext;
import dev.cannery.internal.graph.Vertex;
import dev.cannery.internal.store.pack.OriginTable;

/** Picks the operator for a transform that is not fused. A run enters this package only here. */
public final class Operators {
    private Operators() {}

    public static Operator create(Vertex.Operate vertex, OperatorContext context) {
        OperatorEnvironment environment = new OperatorEnvironment(vertex, context, new OriginTable());
        Shape shape = vertex.operation().shape();
        boolean keyed = shape == Shape.KEYED && !environment.key(0).isEmpty();
        if (keyed && environment.isStream()) {
            HeapStorage storage = new HeapStorage();
            TransformInstance copy = environment.open(0, storage);
            return new SerialOperator(
                    environment,
                    copy,
                    copy.transform() instanceof Join
                            ? new StreamJoin(environment, copy)
                            : new StreamKeys(environment, copy, storage));
        }
        TransformInstance copy = environment.open(0, null);
        if (keyed) {
            return copy.transform() instanceof Join
                    ? new JoinOperator(environment, copy)
                    : new GroupOperator(environment, copy);
        }
        if (copy.transform() instanceof Sort sort) {
            return new SortOperator(environment, sort);
        }
        if (shape == Shape.ASYNC && copy.transform() instanceof AsyncTransform<?> async) {
            return new SerialOperator(environment, copy, new AsyncWindow<>(copy, async));
        }
        return new SerialOperator(environment, copy, shape == Shape.KEYED ? new OneKey(copy) : new OneByOne(copy));
    }
}
