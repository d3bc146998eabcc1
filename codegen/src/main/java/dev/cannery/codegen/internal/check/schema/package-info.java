/** Works out the table that a source's {@code schema} describes. */
@NullMarked
package dev.cannery.codegen.internal.check.schema;

import org.jspecify.annotations.NullMarked;
