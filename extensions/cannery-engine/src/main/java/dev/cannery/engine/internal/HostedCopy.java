package dev.cannery.engine.internal;

import dev.cannery.api.data.Envelope;
import dev.cannery.api.data.Row;
import dev.cannery.api.run.RunContext;
import dev.cannery.api.run.StateStore;
import dev.cannery.api.run.Transform;
import dev.cannery.internal.graph.Flow;
import dev.cannery.internal.graph.OperatorContext;
import dev.cannery.internal.graph.Vertex;
import dev.cannery.internal.operator.TransformHost;
import dev.cannery.internal.store.pack.RowPacker;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** One copy of an operator's runtime in a task, with the cells of its inputs and all that follows its outputs. */
final class HostedCopy {
    final TransformHost host;
    final Transform transform;
    final OperatorContext.Downstream downstream;

    private final List<Row> inputs = new ArrayList<>();
    private final List<RowPacker> packers = new ArrayList<>();
    private final Envelope blank = new Envelope();

    /** Constructs and opens the runtime. Each of its results is passed on after a call of {@code beforeResult}. */
    HostedCopy(SendingTask task, Function<RunContext, StateStore> stores, Runnable beforeResult) throws Exception {
        Vertex.Operate vertex = (Vertex.Operate) task.head;
        OperatorContext context = task.fragment.context(vertex);
        for (Flow flow : vertex.inputs()) {
            Row row = new Row(flow.table().schema());
            inputs.add(row);
            packers.add(new RowPacker(row));
        }
        StateStore store = stores.apply(context);
        host = new TransformHost(context, vertex.operation().ports(), inputs, task.worker.number()) {
            @Override
            public StateStore store() {
                return store;
            }
        };
        OperatorContext.Downstream next = context.downstream(host.rows());
        for (int i = 0; i < vertex.outputs().size(); i++) {
            int output = i;
            host.connect(output, () -> {
                beforeResult.run();
                next.emit(output);
            });
        }
        downstream = next;
        transform = (Transform) task.fragment.make(task.node, vertex.operation().runtime(), host);
        transform.open();
    }

    Row input(int input) {
        return inputs.get(input);
    }

    /** Puts the row at a position of a packet into its input's cells, and gives the position after it. */
    int load(Packet packet, int at) {
        return packers.get(packet.input()).unpack(packet.bytes(), at);
    }

    void clearInputs() {
        for (Row row : inputs) {
            row.clear();
            row.envelope().copyFrom(blank);
        }
    }
}
