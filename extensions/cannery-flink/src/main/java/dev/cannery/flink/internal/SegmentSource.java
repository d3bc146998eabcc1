package dev.cannery.flink.internal;

import dev.cannery.engine.internal.Job;
import dev.cannery.engine.internal.Segment;
import java.util.List;
import org.apache.flink.api.connector.source.Boundedness;
import org.apache.flink.api.connector.source.Source;
import org.apache.flink.api.connector.source.SourceReader;
import org.apache.flink.api.connector.source.SourceReaderContext;
import org.apache.flink.api.connector.source.SplitEnumerator;
import org.apache.flink.api.connector.source.SplitEnumeratorContext;
import org.apache.flink.configuration.MemorySize;
import org.apache.flink.core.io.SimpleVersionedSerializer;

/** A pipeline's source and all the per-row work that follows it, as a source of Flink's. */
final class SegmentSource implements Source<Shipment, Share, List<Share>> {
    private static final long serialVersionUID = 1;

    private final Job job;
    private final Segment segment;
    private final List<Share> shares;
    private final MemorySize batchSize;

    SegmentSource(Job job, Segment segment, List<Share> shares, MemorySize batchSize) {
        this.job = job;
        this.segment = segment;
        this.shares = shares;
        this.batchSize = batchSize;
    }

    @Override
    public Boundedness getBoundedness() {
        return segment.bounded() ? Boundedness.BOUNDED : Boundedness.CONTINUOUS_UNBOUNDED;
    }

    @Override
    public SourceReader<Shipment, Share> createReader(SourceReaderContext context) {
        return segment.bounded()
                ? new ShareReader(job, segment, context)
                : new StreamReader(job, segment, context, batchSize.getBytes());
    }

    @Override
    public SplitEnumerator<Share, List<Share>> createEnumerator(SplitEnumeratorContext<Share> context) {
        return new Dealer(context, shares);
    }

    @Override
    public SplitEnumerator<Share, List<Share>> restoreEnumerator(
            SplitEnumeratorContext<Share> context, List<Share> left) {
        return new Dealer(context, left);
    }

    @Override
    public SimpleVersionedSerializer<Share> getSplitSerializer() {
        return new Share.Format();
    }

    @Override
    public SimpleVersionedSerializer<List<Share>> getEnumeratorCheckpointSerializer() {
        return new Share.ListFormat();
    }
}
