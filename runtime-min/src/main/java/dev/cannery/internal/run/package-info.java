/**
 * What every way of running a {@link dev.cannery.internal.graph.Graph} is made of.
 *
 * <p>A source gives its input in <em>splits</em>. A {@link dev.cannery.internal.run.SplitReader} takes them through a
 * {@link dev.cannery.internal.run.Worker}, which is one thread's copy of the stages and writers that follow. Rows, bad
 * rows and counts gather there without a lock, and take effect when the worker <em>releases</em> them. All the workers
 * of a process share one {@link dev.cannery.internal.run.Execution}.
 *
 * <p>This package knows none of those below it. Of them, {@code local} runs a whole graph and {@code fragment} an engine's
 * share of one.
 */
@NullMarked
package dev.cannery.internal.run;

import org.jspecify.annotations.NullMarked;
