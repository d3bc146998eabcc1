/**
 * Runs a pipeline as a Flink job, with an operator for each {@link dev.cannery.engine.internal.Segment}.
 *
 * <p>A bounded pipeline runs in batch mode. Any other is a series of small batches, one for each aligned checkpoint: an
 * operator gathers its packets, and sorts and processes them just before it passes the barrier on.
 */
@NullMarked
package dev.cannery.flink.internal;

import org.jspecify.annotations.NullMarked;
