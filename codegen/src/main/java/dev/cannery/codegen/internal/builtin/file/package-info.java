/** The factories of the {@code file} source and sink. */
@NullMarked
package dev.cannery.codegen.internal.builtin.file;

import org.jspecify.annotations.NullMarked;
