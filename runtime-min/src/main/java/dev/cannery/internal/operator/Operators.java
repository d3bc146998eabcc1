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
        Site site = new Site(vertex, context);
        Shape shape = vertex.operation().shape();
        boolean keyed = shape == Shape.KEYED && !site.key(0).isEmpty();
        if (keyed && site.isStream()) {
            SwappingStore store = new SwappingStore(site);
            Copy copy = site.open(0, store);
            return new SerialOperator(
                    site,
                    copy,
                    copy.transform() instanceof Join ? new StreamJoin(site, copy) : new StreamKeys(site, copy, store));
        }
        GroupStore store = new GroupStore(site);
        Copy copy = site.open(0, store);
        if (keyed) {
            return copy.transform() instanceof Join
                    ? new JoinOperator(site, copy, store)
                    : new GroupOperator(site, copy, store);
        }
        if (copy.transform() instanceof Sort sort) {
            return new SortOperator(site, sort);
        }
        if (shape == Shape.ASYNC && copy.transform() instanceof AsyncTransform<?> async) {
            return new SerialOperator(site, copy, new Window<>(copy, async));
        }
        return new SerialOperator(site, copy, new OneByOne(copy, shape == Shape.KEYED));
    }
}
