/** The {@code rows} source. */
@NullMarked
package dev.cannery.codegen.internal.builtin.rows;

import org.jspecify.annotations.NullMarked;
