/** Writes YAML, and changes a file in place so that its comments and layout stay as they are. */
@NullMarked
package dev.cannery.codegen.internal.tools.edit;

import org.jspecify.annotations.NullMarked;
