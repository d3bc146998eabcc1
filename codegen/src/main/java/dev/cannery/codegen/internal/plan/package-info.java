/** The values that pass between the phases. A plan is immutable and fully typed. */
@NullMarked
package dev.cannery.codegen.internal.plan;

import org.jspecify.annotations.NullMarked;
