package dev.cannery.internal.graph;

/** Constructs a runtime. Generated code passes one for each vertex, with the node's options as literals. */
@FunctionalInterface
public interface RuntimeConstructor<C, R> {
    R make(C context) throws Exception;
}
