package dev.cannery.flink.internal;

import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import org.apache.flink.api.connector.source.SplitEnumerator;
import org.apache.flink.api.connector.source.SplitEnumeratorContext;
import org.jspecify.annotations.Nullable;

/** Gives each reader that asks the first share that is left, so that the rows arrive nearly in their order. */
final class SplitAssigner implements SplitEnumerator<FlinkSplit, List<FlinkSplit>> {
    private final SplitEnumeratorContext<FlinkSplit> context;
    private final Queue<FlinkSplit> left = new PriorityQueue<>(Comparator.comparingLong(share -> share.number));

    SplitAssigner(SplitEnumeratorContext<FlinkSplit> context, List<FlinkSplit> shares) {
        this.context = context;
        left.addAll(shares);
    }

    @Override
    public void handleSplitRequest(int reader, @Nullable String host) {
        if (!context.registeredReaders().containsKey(reader)) {
            return; // It has failed since it asked.
        }
        FlinkSplit share = left.poll();
        if (share == null) {
            context.signalNoMoreSplits(reader);
        } else {
            context.assignSplit(share, reader);
        }
    }

    @Override
    public void addSplitsBack(List<FlinkSplit> shares, int reader) {
        left.addAll(shares);
    }

    @Override
    public List<FlinkSplit> snapshotState(long checkpoint) {
        return List.copyOf(left);
    }

    @Override
    public void start() {}

    @Override
    public void addReader(int reader) {}

    @Override
    public void close() {}
}
