/**
 * Runs a whole graph in this process: splits in parallel, results in order, one commit. Start at {@link
 * dev.cannery.internal.run.local.Run}.
 */
@NullMarked
package dev.cannery.internal.run.local;

import org.jspecify.annotations.NullMarked;
