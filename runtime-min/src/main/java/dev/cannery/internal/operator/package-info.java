/**
 * Runs the transforms that cannot be fused into a stage: those of the keyed, single-copy and asynchronous shapes.
 *
 * <p>An <em>operator</em> is a sink to its inputs and a source to what follows. Rows reach it on many threads, and are
 * packed there into entries. {@link dev.cannery.internal.operator.Operators} has the algorithms for what happens to them next. Each
 * parallel <em>copy</em> of the transform is a {@link dev.cannery.internal.operator.TransformInstance}; a keyed one is run
 * by a {@link dev.cannery.internal.operator.KeyedDriver}, here and on the engines alike.
 */
@NullMarked
package dev.cannery.internal.operator;

import org.jspecify.annotations.NullMarked;
