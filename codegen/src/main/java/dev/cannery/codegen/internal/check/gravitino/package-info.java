/** Reads a table's schema from Apache Gravitino's REST interface. */
@NullMarked
package dev.cannery.codegen.internal.check.gravitino;

import org.jspecify.annotations.NullMarked;
