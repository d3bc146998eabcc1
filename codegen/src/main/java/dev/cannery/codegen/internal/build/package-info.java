/** The compiler's entry point, and what becomes of its output: files in a folder, or classes in this process. */
@NullMarked
package dev.cannery.codegen.internal.build;

import org.jspecify.annotations.NullMarked;
