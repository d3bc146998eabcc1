/**
 * Builds a pipeline's jar and runs it as a process. {@link dev.cannery.codegen.internal.tools.launch.SchemaFollower} does so again
 * whenever a source's schema changes.
 */
@NullMarked
package dev.cannery.codegen.internal.tools.launch;

import org.jspecify.annotations.NullMarked;
