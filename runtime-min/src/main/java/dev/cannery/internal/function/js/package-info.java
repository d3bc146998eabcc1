/**
 * JavaScript's exact semantics, as {@linkplain dev.cannery.internal.function functions} for compiled scripts, and the
 * passage of values between cells and scripts, which the engine shares.
 *
 * <p>A script's value is null, {@link dev.cannery.internal.function.js.Undefined}, a {@code Boolean}, a {@code Double}, a
 * {@code BigInteger}, a {@code String} or a {@link dev.cannery.internal.function.js.JsObject}. Unlike other functions, these
 * change the objects that JavaScript would.
 *
 * <p>For a {@link dev.cannery.internal.function.BuiltIn}, the compiler coerces an argument to a {@code String} or
 * {@code double} parameter as JavaScript does, and passes undefined for a missing one.
 */
@NullMarked
package dev.cannery.internal.function.js;

import org.jspecify.annotations.NullMarked;
