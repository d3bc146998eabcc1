package dev.cannery.flink.internal;

import dev.cannery.engine.internal.Job;
import dev.cannery.engine.internal.Packet;
import dev.cannery.engine.internal.Segment;
import dev.cannery.engine.internal.StreamReceiver;

/** A transform across rows that never end, with its state in Flink's keyed state. */
@SuppressWarnings("NullAway.Init")
final class StreamTransform extends StreamOperator {
    private static final long serialVersionUID = 1;

    private transient StreamReceiver task;

    StreamTransform(Job job, Segment segment) {
        super(job, segment);
    }

    @Override
    void startTask() {
        FlinkStateBackend backend = new FlinkStateBackend(getKeyedStateBackend(), declarations);
        task = own(StreamReceiver.of(job, segment, resources, epoch, backend, this::send));
        task.open();
    }

    @Override
    void process(Packet packet) {
        task.accept(packet);
    }

    @Override
    void endOfBatch() {
        task.endOfBatch();
    }

    @Override
    void end() {
        task.end();
    }
}
