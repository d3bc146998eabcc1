package dev.cannery.flink.internal;

import dev.cannery.engine.internal.Job;
import dev.cannery.engine.internal.Packet;
import dev.cannery.engine.internal.Receiver;
import dev.cannery.engine.internal.Segment;

/** A transform across bounded rows in a streaming job, which are all its first batch and its last. */
@SuppressWarnings("NullAway.Init")
final class BoundedTransform extends StreamOperator {
    private static final long serialVersionUID = 1;
    private static final String ENDED = "ended";

    private transient Receiver task;

    BoundedTransform(Job job, Segment segment) {
        super(job, segment);
    }

    @Override
    void startTask() {
        task = own(Receiver.of(job, segment, resources, this::send));
        task.open();
    }

    @Override
    void process(Packet packet) {
        task.accept(packet);
    }

    @Override
    void endOfBatch() {}

    /** A task that is restored from its final checkpoint ends again, and a single copy has results even without rows. */
    @Override
    void end() {
        if (segment.kind() != Segment.Kind.SINGLE || !declarations.has(ENDED)) {
            task.end();
            declarations.note(ENDED);
        }
    }
}
