/**
 * Finds a script's output columns by running it on shapes rather than values.
 *
 * <p>A wrong type costs no more than a bad row, since every value is checked as it is stored. But a column that is
 * carried over is never looked at again, so that is claimed only where no code can have changed it.
 */
@NullMarked
package dev.cannery.codegen.internal.check.js.infer;

import org.jspecify.annotations.NullMarked;
