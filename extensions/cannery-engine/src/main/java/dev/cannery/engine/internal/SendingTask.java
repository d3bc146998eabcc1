package dev.cannery.engine.internal;

import dev.cannery.api.data.Row;
import dev.cannery.api.run.Sink;
import dev.cannery.internal.graph.Node;
import dev.cannery.internal.graph.Vertex;
import dev.cannery.internal.run.Failures;
import java.util.function.Consumer;

/** A task that begins with a source or an operator, and whose results leave as packets. */
public abstract class SendingTask extends Task {
    final Vertex head;
    final Node node;
    final SequenceClock clock;
    private final Outbox outbox;

    SendingTask(Job job, int segment, TaskResources resources, Consumer<Packet> out) {
        super(job, segment, resources);
        this.head = layout.head(this.segment);
        this.node = head.nodes().get(0);
        this.outbox = new Outbox(layout, this.segment, out);
        this.clock = outbox.clock;
    }

    @Override
    final Sink.Writer exit(Vertex vertex, int input, Row row, Sink.Refusals refusals) throws Exception {
        return outbox.exit(fragment, vertex, input, row);
    }

    @Override
    final RuntimeException failed(Throwable thrown) {
        return Failures.of(node.name(), thrown);
    }

    /** The summary quotes a node's first bad row, and only the order can tell which that is if this task's rows have none. */
    @Override
    final void onBadRow() {
        if (!segment.kind().keepsOrder()) {
            outbox.sendMetricsInOrder(fragment);
        }
    }

    /** Ends all that follows the head, and sends the metrics. */
    final void finish() {
        fragment.endOfInput();
        sendMetrics();
    }

    final void sendMetrics() {
        outbox.sendMetrics(fragment, resources.number());
    }
}
