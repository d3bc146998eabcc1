/**
 * Runs the keyed, single-copy and asynchronous shapes in one process. Rows arrive on many threads and are packed
 * there; {@link dev.cannery.internal.operator.Operators} picks what happens to them next.
 */
@NullMarked
package dev.cannery.internal.operator;

import org.jspecify.annotations.NullMarked;
