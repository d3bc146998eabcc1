/** How a plugin adds a function to CEL and SQL: one {@link dev.cannery.api.function.NamedFunction} in a {@link dev.cannery.api.function.FunctionLibrary}. */
@NullMarked
package dev.cannery.api.function;

import org.jspecify.annotations.NullMarked;
