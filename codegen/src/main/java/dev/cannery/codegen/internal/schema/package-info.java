/** Works out the table that a source's {@code schema} describes. */
@NullMarked
package dev.cannery.codegen.internal.schema;

import org.jspecify.annotations.NullMarked;
