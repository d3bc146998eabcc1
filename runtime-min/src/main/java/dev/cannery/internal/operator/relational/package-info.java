/**
 * The runtimes of the built-in transforms across rows, and the accumulators that the generated code of an {@code aggregate}
 * calls. Each is written to a shape, and none knows whether it spills.
 */
@NullMarked
package dev.cannery.internal.operator.relational;

import org.jspecify.annotations.NullMarked;
