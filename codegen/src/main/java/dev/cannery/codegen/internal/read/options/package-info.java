/** Describes options records, and fills them from YAML. */
@NullMarked
package dev.cannery.codegen.internal.read.options;

import org.jspecify.annotations.NullMarked;
