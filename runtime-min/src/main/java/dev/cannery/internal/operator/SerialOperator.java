package dev.cannery.internal.operator;

import dev.cannery.api.data.Row;
import dev.cannery.api.run.Sink;
import dev.cannery.internal.graph.OperatorContext;
import dev.cannery.internal.store.spill.Entries;
import dev.cannery.internal.store.spill.Entry;
import dev.cannery.internal.store.spill.Tape;

/** Gives every row to one copy as it arrives. Only rows that must wait for another input to end are set aside, on a tape. */
final class SerialOperator extends TransformOperator {
    private final OneByOne handler;
    private final OperatorContext.Downstream downstream;
    private final Runnable endOfChange;
    private final Tape waiting;
    private int openInputs;
    private int openFirstInputs;

    SerialOperator(OperatorEnvironment environment, TransformInstance copy, OneByOne handler) {
        super(environment);
        this.handler = handler;
        this.downstream = environment.context.downstream(copy.outputs());
        this.endOfChange = downstream::endOfChange;
        this.waiting = new Tape(environment.spill);
        copy.sendTo(downstream);
        for (int input = 0; input < environment.inputs(); input++) {
            openInputs++;
            openFirstInputs += environment.isFirst(input) ? 1 : 0;
        }
    }

    @Override
    public Sink.Writer writer(int input, Row row) {
        boolean first = environment.isFirst(input);
        return new OperatorInput(environment, input, row) {
            @Override
            public void endOfChange() {
                markEndOfChange();
            }

            @Override
            void take(byte[] entries, int length) throws Exception {
                if (first || openFirstInputs == 0) {
                    handle(Entries.in(entries, length));
                } else {
                    waiting.addAll(Entries.in(entries, length));
                }
            }

            @Override
            public void flush() throws Exception {
                super.flush();
                downstream.release();
            }
        };
    }

    private void handle(Entries entries) throws Exception {
        for (Entry entry = entries.next(); entry != null; entry = entries.next()) {
            if (OperatorInput.input(entry) == OperatorInput.END_OF_CHANGE) {
                handler.endOfChange(endOfChange);
            } else {
                handler.row(entry);
            }
        }
    }

    @Override
    public void flush() throws Exception {
        handler.flush();
        downstream.release();
    }

    @Override
    public void end(int input) throws Exception {
        if (environment.isFirst(input) && --openFirstInputs == 0) {
            handler.firstInputsEnded();
            handle(waiting.consume());
        }
        if (--openInputs == 0) {
            environment.heap.over(handler::end);
        }
        downstream.release();
    }
}
