package dev.cannery.engine.internal;

import dev.cannery.api.plan.Shape;
import dev.cannery.internal.graph.Shelves;
import dev.cannery.internal.graph.Vertex;
import java.util.function.Consumer;

/**
 * The task of an operator whose rows never end. A stream is a series of batches, each of which is sorted by itself and
 * splits no source change. Between two batches the task has no state but what is on its shelves.
 */
public interface StreamReceiver extends Receiver {
    /**
     * The task of an unbounded operator's segment.
     *
     * @param epoch greater than that of any earlier attempt whose parcels may still be waiting somewhere
     */
    static StreamReceiver of(
            Job job, Segment segment, Worker worker, long epoch, Shelves shelves, Consumer<Parcel> out) {
        Vertex.Operate head = (Vertex.Operate) job.layout().head(segment);
        if (head.operation().shape() == Shape.KEYED) {
            return new KeyedStreamTask(job, segment.index(), worker, shelves, out);
        }
        SingleTask task = new SingleTask(job, segment.index(), worker, epoch, out);
        shelves.lendTo(task.fragment.context(task.node));
        return task;
    }

    /** Sends all that comes of the parcels so far. */
    void endOfBatch();
}
