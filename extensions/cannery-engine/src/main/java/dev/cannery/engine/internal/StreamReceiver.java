package dev.cannery.engine.internal;

import dev.cannery.api.plan.Shape;
import dev.cannery.internal.graph.StateBackend;
import dev.cannery.internal.graph.Vertex;
import java.util.function.Consumer;

/**
 * The task of an operator whose rows never end. A stream is a series of batches, each of which is sorted by itself and
 * splits no source change. Between two batches the task has no state but what is in its state backend.
 */
public interface StreamReceiver extends Receiver {
    /**
     * The task of an unbounded operator's segment.
     *
     * @param epoch greater than that of any earlier attempt whose packets may still be waiting somewhere
     */
    static StreamReceiver of(
            Job job, Segment segment, TaskResources resources, long epoch, StateBackend backend, Consumer<Packet> out) {
        Vertex.Operate head = (Vertex.Operate) job.layout().head(segment);
        if (head.operation().shape() == Shape.KEYED) {
            return new KeyedTask(job, segment.index(), resources, backend, out);
        }
        SingleTask task = new SingleTask(job, segment.index(), resources, epoch, out);
        backend.lendTo(task.fragment.context(task.node));
        return task;
    }

    /** Sends all that comes of the packets so far. */
    void endOfBatch();
}
