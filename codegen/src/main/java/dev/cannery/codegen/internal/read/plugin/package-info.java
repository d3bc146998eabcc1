/** Finds the sources, transforms and sinks that a pipeline may use. */
@NullMarked
package dev.cannery.codegen.internal.read.plugin;

import org.jspecify.annotations.NullMarked;
