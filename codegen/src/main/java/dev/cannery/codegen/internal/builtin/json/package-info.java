/** Transforms that look inside JSON. */
@NullMarked
package dev.cannery.codegen.internal.builtin.json;

import org.jspecify.annotations.NullMarked;
