/** Works out a schema from a sample file, which is read whole by the same code that will read the real one. */
@NullMarked
package dev.cannery.codegen.internal.check.infer;

import org.jspecify.annotations.NullMarked;
