/** Transforms that compute values, or choose rows, with the expression tree. */
@NullMarked
package dev.cannery.codegen.internal.builtin.compute;

import org.jspecify.annotations.NullMarked;
