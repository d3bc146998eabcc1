/** Transforms that only rearrange columns. They change the plan, and cost nothing at run time. */
@NullMarked
package dev.cannery.codegen.internal.builtin.columns;

import org.jspecify.annotations.NullMarked;
