/** Problems as values: where, what, and what to do about it. */
@NullMarked
package dev.cannery.codegen.internal.problem;

import org.jspecify.annotations.NullMarked;
