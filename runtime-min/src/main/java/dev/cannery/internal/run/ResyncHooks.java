package dev.cannery.internal.run;

import dev.cannery.api.data.Row;
import dev.cannery.api.run.Sink;
import dev.cannery.internal.graph.Vertex;
import java.io.IOException;

/**
 * The points at which a run lets its resyncs act, in the order in which it reaches them. The defaults are those of a
 * pipeline that has no endless change stream.
 */
public interface ResyncHooks {
    /** Called when the sources have been constructed, before they open. */
    default void configure() {}

    /** Called when a sink or an operator exists: sinks first, and then operators from the last. */
    default void opened(Vertex vertex) throws IOException {}

    /** Gives the refusals with which to make the writer for a vertex's input. */
    default Sink.Refusals watch(Vertex vertex, int input, Sink.Refusals refusals) {
        return refusals;
    }

    /** Gives the writer to use in the place of the one that was made. */
    default Sink.Writer watch(Vertex vertex, int input, Row row, Sink.Writer writer) {
        return writer;
    }

    /** Whether a nest's saved state may be dropped, since its rows can be read again. If so, they will be. */
    default boolean rebuilds(String node) {
        return false;
    }

    default void beforeBounded() {}

    /** Called after the bounded sources have been read, and before the others are. */
    default void beforeStream() {}

    /** Called before each commit of a stream. It must run {@code settleSinks}, unless the sinks are to hold rows back. */
    default void beforeStreamCommit(Runnable settleSinks) {
        settleSinks.run();
    }

    default void beforeSinksCommit() {}

    default void afterSinksCommit() {}
}
