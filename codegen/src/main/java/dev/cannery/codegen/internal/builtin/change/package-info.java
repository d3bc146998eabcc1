/** The transforms that look at a row's kind. */
@NullMarked
package dev.cannery.codegen.internal.builtin.change;

import org.jspecify.annotations.NullMarked;
