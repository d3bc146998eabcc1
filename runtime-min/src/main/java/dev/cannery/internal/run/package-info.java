/** Runs a {@link dev.cannery.internal.graph.Graph} in one process: parts in parallel, results in order, one commit. */
@NullMarked
package dev.cannery.internal.run;

import org.jspecify.annotations.NullMarked;
