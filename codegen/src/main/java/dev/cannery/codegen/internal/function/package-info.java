/**
 * The function table: finds the static Java method that a call means, and the type of its result. The convention for
 * such methods is in {@link dev.cannery.internal.function}.
 */
@NullMarked
package dev.cannery.codegen.internal.function;

import org.jspecify.annotations.NullMarked;
