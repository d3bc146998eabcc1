/** The compiler's entry point, and the files that it reads and writes. */
@NullMarked
package dev.cannery.codegen.internal.build;

import org.jspecify.annotations.NullMarked;
