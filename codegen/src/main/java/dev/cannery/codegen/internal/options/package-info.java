/** Describes options records, and fills them from YAML. */
@NullMarked
package dev.cannery.codegen.internal.options;

import org.jspecify.annotations.NullMarked;
