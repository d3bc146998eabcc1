/** Transforms of text, each with a runtime of its own. */
@NullMarked
package dev.cannery.codegen.internal.builtin.text;

import org.jspecify.annotations.NullMarked;
