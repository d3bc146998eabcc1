package dev.cannery.internal.run;

import dev.cannery.api.data.BadRowException;
import dev.cannery.api.data.Row;
import dev.cannery.api.data.RowKind;
import dev.cannery.api.run.Output;
import dev.cannery.api.run.SourceOutputs;
import dev.cannery.internal.graph.Flow;
import dev.cannery.internal.graph.Node;
import dev.cannery.internal.graph.Tally;
import dev.cannery.internal.graph.Vertex;
import dev.cannery.internal.host.Host;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where the rows of a source, or an operator's drained results, enter a lane. */
final class Heads implements SourceOutputs {
    private final Lane lane;
    private final Vertex vertex;
    private final Node node;
    private final Head[] heads;
    private final Lane.Account account;
    private final int entering;
    private long allowed;

    Heads(Lane lane, Vertex vertex) {
        this.lane = lane;
        this.vertex = vertex;
        this.node = vertex.nodes().get(0);
        this.account = lane.account(node, "");
        boolean source = vertex instanceof Vertex.Read;
        this.entering = source ? 1 : 0;
        this.allowed = source ? lane.run.options.limit().orElse(Long.MAX_VALUE) : Long.MAX_VALUE;
        this.heads = new Head[vertex.outputs().size()];
        for (int i = 0; i < heads.length; i++) {
            Tally tally = vertex instanceof Vertex.Operate operate ? Operating.tally(lane, operate, i) : account;
            heads[i] = new Head(vertex.outputs().get(i), tally);
        }
    }

    @Override
    public Output table(int index) {
        return heads[index];
    }

    @Override
    public void reject(String origin, BadRowException cause, String text) {
        account.in += entering;
        lane.reject(BadRow.unreadable(node, vertex.outputs(), lane.run.arguments, origin, cause, text));
        countTowardsLimit();
    }

    private void countTowardsLimit() {
        if (--allowed == 0) {
            throw new Unwinding();
        }
    }

    private final class Head implements Output {
        private final Row row;
        private final Runnable next;
        private final Tally tally;
        private final boolean changes;

        Head(Flow flow, Tally tally) {
            this.row = new Row(flow.table().schema());
            this.next = lane.connect(flow, row);
            this.tally = tally;
            // A plain row that joins a change stream further on is a change of its own.
            this.changes = lane.run.graph.hasChanges();
        }

        @Override
        public Row row() {
            return row;
        }

        @Override
        public void emit() {
            tally.in += entering;
            tally.out++;
            next.run();
            if (changes) {
                if (row.envelope().kind() == RowKind.UPDATE_BEFORE) {
                    return;
                }
                lane.endOfChange();
            }
            countTowardsLimit();
        }

        @Override
        public void emit(List<? extends @Nullable List<String>> contributors) {
            row.envelope().setLineage(Host.union(contributors));
            emit();
            row.envelope().resetLineage();
        }
    }
}
