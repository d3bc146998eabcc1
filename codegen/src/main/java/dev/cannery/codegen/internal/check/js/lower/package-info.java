/**
 * Lowers a script to the shared tree. A value is a {@code double}, a {@code boolean} or a {@code string} where that is
 * certain, and else has the type {@code json} and is handled by {@link dev.cannery.internal.function.js}. Functions stand in
 * line. Whatever cannot be promised to give the engine's result throws {@code NeedsInterpreter}.
 */
@NullMarked
package dev.cannery.codegen.internal.check.js.lower;

import org.jspecify.annotations.NullMarked;
