/**
 * All of running a pipeline on a cluster that is no engine's own.
 *
 * <p>A {@link dev.cannery.engine.internal.Job} is cut into {@link dev.cannery.engine.internal.Segment}s wherever rows must
 * change tasks. Tasks run the generated stages, and pass each other {@link dev.cannery.engine.internal.Packet}s. The engine
 * starts tasks, and takes packets to them in sorted order. A packet's order is the one that its rows would have had in one
 * process, so the sinks get the rows of the plain jar, however the work was spread.
 *
 * <p>A stream is a series of such batches, which the engine cuts and between which it saves positions and {@link
 * dev.cannery.internal.graph.StateBackend}. As in one process, no operator or sink sees a row before its bounded inputs are whole.
 */
@NullMarked
package dev.cannery.engine.internal;

import org.jspecify.annotations.NullMarked;
