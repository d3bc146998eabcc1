/**
 * Runs a plan's real generated code in this process, and keeps the rows of every node. Previews, pipeline tests and the
 * studio stand on it. The runtime knows nothing of it: the plan gets a sink on every flow, and the compiled graph is
 * then copied with other sources and sinks.
 */
@NullMarked
package dev.cannery.codegen.internal.tools.trial;

import org.jspecify.annotations.NullMarked;
