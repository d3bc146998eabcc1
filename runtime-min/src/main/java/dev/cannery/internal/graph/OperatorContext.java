package dev.cannery.internal.graph;

import dev.cannery.api.data.BadRowException;
import dev.cannery.api.data.Row;
import dev.cannery.api.run.RunContext;
import dev.cannery.api.run.Source;
import java.util.List;

/** What the plain runner gives an {@link Operator}. */
public interface OperatorContext extends RunContext {
    /**
     * Builds a path of its own through everything that follows the operator, for one thread at a time to use.
     *
     * @param outputs for each output, the cells in which its rows will appear
     */
    Downstream downstream(List<Row> outputs);

    /**
     * Runs results through everything that follows the operator on all threads, in the order of their parts, and
     * returns when all are released. Only for {@link Operator#end}. The source's tables are the operator's outputs.
     */
    void drain(Source<?> results);

    /** Takes what a transform makes of its rows. */
    interface Results {
        /** Passes on the row now in an output's cells. */
        void emit(int output);

        /** Reports that the operator's node cannot process this row. It returns if the run goes on. */
        void reject(Row row, BadRowException cause);
    }

    /** One thread's way out of an operator. Call it only from a writer's flush, or the operator's flush or end. */
    interface Downstream extends Results {
        /** On a change stream, says that all rows that came of one source change have been emitted. */
        void endOfChange();

        /** Flushes what was emitted into the sinks and operators that follow. */
        void release();
    }
}
