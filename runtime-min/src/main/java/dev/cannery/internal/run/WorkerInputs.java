package dev.cannery.internal.run;

import dev.cannery.api.data.BadRowException;
import dev.cannery.api.data.Row;
import dev.cannery.api.data.RowKind;
import dev.cannery.api.run.Output;
import dev.cannery.api.run.SourceOutputs;
import dev.cannery.internal.graph.Counters;
import dev.cannery.internal.graph.Flow;
import dev.cannery.internal.graph.Node;
import dev.cannery.internal.graph.Vertex;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where the rows of a source, or an operator's drained results, enter a worker. */
final class WorkerInputs implements SourceOutputs {
    private final Worker worker;
    private final Vertex vertex;
    private final Node node;
    private final Head[] heads;
    private final Counters counters;
    private final int entering;
    private long allowed;

    WorkerInputs(Worker worker, Vertex vertex) {
        this.worker = worker;
        this.vertex = vertex;
        this.node = vertex.nodes().get(0);
        this.counters = worker.counters(node, "");
        boolean source = vertex instanceof Vertex.Read;
        this.entering = source ? 1 : 0;
        this.allowed = source ? worker.run.options.limit().orElse(Long.MAX_VALUE) : Long.MAX_VALUE;
        this.heads = new Head[vertex.outputs().size()];
        for (int i = 0; i < heads.length; i++) {
            Counters ofOutput = vertex instanceof Vertex.Operate operate
                    ? RunOperatorContext.counters(worker, operate, i)
                    : counters;
            heads[i] = new Head(vertex.outputs().get(i), ofOutput);
        }
    }

    @Override
    public Output table(int index) {
        return heads[index];
    }

    @Override
    public void reject(String origin, BadRowException cause, String text) {
        counters.in += entering;
        worker.reject(BadRow.unreadable(node, vertex.outputs(), worker.run.arguments, origin, cause, text));
        countTowardsLimit();
    }

    private void countTowardsLimit() {
        if (--allowed == 0) {
            throw new AbortedSplit();
        }
    }

    private final class Head implements Output {
        private final Flow flow;
        private final Row row;
        private final Runnable next;
        private final Counters counters;
        private final boolean changes;

        Head(Flow flow, Counters counters) {
            this.flow = flow;
            this.row = new Row(flow.table().schema());
            this.next = worker.connect(flow, row);
            this.counters = counters;
            // A plain row that joins a change stream further on is a change of its own.
            this.changes = worker.run.graph.hasChanges();
        }

        @Override
        public Row row() {
            return row;
        }

        @Override
        public boolean isUsed(int column) {
            return flow.isUsed(column);
        }

        @Override
        public void emit() {
            counters.in += entering;
            counters.out++;
            next.run();
            if (changes) {
                if (row.envelope().kind() == RowKind.UPDATE_BEFORE) {
                    return;
                }
                worker.endOfChange();
            }
            countTowardsLimit();
        }

        @Override
        public void emit(List<? extends @Nullable List<String>> contributors) {
            row.envelope().setLineage(TransformHost.union(contributors));
            emit();
            row.envelope().resetLineage();
        }
    }
}
