package dev.cannery.internal.graph;

import dev.cannery.api.plan.Shape;
import dev.cannery.api.run.TransformContext;

/**
 * A transform that is not fused, described by its shape alone so that any engine can run it.
 *
 * @param algorithm runs it in one process
 * @param type the class of the runtime
 * @param runtime makes one parallel copy: a {@link Transform}, or the interface that the shape asks for
 */
public record Operation(
        Shape shape,
        Operator.Factory algorithm,
        Ports ports,
        Class<?> type,
        RuntimeConstructor<TransformContext, AutoCloseable> runtime) {}
