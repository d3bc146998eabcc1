/** The compiler's entry point, and the files that it reads and writes. */
@NullMarked
package dev.cannery.codegen.internal.tools.build;

import org.jspecify.annotations.NullMarked;
