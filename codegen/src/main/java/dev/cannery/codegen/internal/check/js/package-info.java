/**
 * The {@code js} transform. A script is parsed ({@code syntax}), its output columns are inferred ({@code infer}), and
 * it is lowered to a tree ({@code lower}) or else handed to the engine. The columns are the same either way.
 */
@NullMarked
package dev.cannery.codegen.internal.check.js;

import org.jspecify.annotations.NullMarked;
