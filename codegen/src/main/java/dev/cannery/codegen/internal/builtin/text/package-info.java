/** Transforms of text. They use the public plugin API alone, as a user's plugin would. */
@NullMarked
package dev.cannery.codegen.internal.builtin.text;

import org.jspecify.annotations.NullMarked;
