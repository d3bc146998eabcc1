/** The factories of the transforms that see more than one row at a time. */
@NullMarked
package dev.cannery.codegen.internal.builtin.across;

import org.jspecify.annotations.NullMarked;
