package dev.cannery.internal.operator;

import dev.cannery.api.data.Row;
import dev.cannery.api.run.Sink;
import dev.cannery.internal.graph.OperatorContext;
import org.jspecify.annotations.Nullable;

/** Runs a {@link Distinct} on bounded input. */
final class DistinctOperator extends TransformOperator {
    private final TransformInstance copy;
    private final DistinctPass pass;
    private final boolean pipelined;
    private OperatorContext.@Nullable Downstream downstream;

    /** @param pipelined whether results may leave as they arise; if not, they wait for the end of the input */
    DistinctOperator(OperatorEnvironment environment, boolean pipelined) {
        super(environment);
        this.copy = environment.copy(0);
        this.pass = new DistinctPass(environment, copy, 0);
        this.pipelined = pipelined;
    }

    @Override
    public synchronized Sink.Writer writer(int input, Row row) {
        // What follows is built as late as can be, so that a join there finds its other input ended.
        if (pipelined && downstream == null) {
            downstream = environment.context.downstream(copy.outputs());
            copy.sendTo(downstream);
        }
        return new OperatorInput(environment, input, row) {
            @Override
            void take(byte[] entries, int length) throws Exception {
                pass.add(entries, length);
                if (downstream != null) {
                    downstream.release();
                }
            }
        };
    }

    @Override
    public void end(int input) throws Exception {
        pass.release();
        pass.drain();
        environment.endCopies();
    }
}
