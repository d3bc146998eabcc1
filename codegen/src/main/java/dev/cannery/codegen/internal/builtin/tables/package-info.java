/** Transforms of whole tables. They change the plan, and cost nothing at run time. */
@NullMarked
package dev.cannery.codegen.internal.builtin.tables;

import org.jspecify.annotations.NullMarked;
