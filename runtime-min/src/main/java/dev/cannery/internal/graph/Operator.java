package dev.cannery.internal.graph;

import dev.cannery.api.data.Row;
import dev.cannery.api.run.Sink;

/**
 * Runs an {@link Operation} in one process. Towards its inputs it is a sink: writers take rows on many threads, and
 * flush one at a time in input order. Its results go to a {@link OperatorContext.Downstream} as they arise, or are
 * {@linkplain OperatorContext#drain drained} in parallel once its inputs have ended.
 */
public interface Operator extends AutoCloseable {
    /** Makes the operator for a vertex. */
    interface Factory {
        Operator create(Vertex.Operate vertex, OperatorContext context);
    }

    /** Makes one thread's writer for an input, whose rows will all appear in the cells of {@code row}. */
    Sink.Writer writer(int input, Row row) throws Exception;

    /** The same, for a thread that offers to carry on with the results itself, as if the operator were a step of its stage. */
    default Sink.Writer writer(int input, Row row, OperatorContext.Outlet outlet) throws Exception {
        return writer(input, row);
    }

    /** Emits and releases all that is held back only for speed, before an unbounded run commits. */
    void flush() throws Exception;

    /** Says that an input has no more rows. After the last such call, every result must have been released. */
    void end(int input) throws Exception;

    @Override
    void close() throws Exception;
}
