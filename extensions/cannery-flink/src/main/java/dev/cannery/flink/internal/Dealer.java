package dev.cannery.flink.internal;

import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import org.apache.flink.api.connector.source.SplitEnumerator;
import org.apache.flink.api.connector.source.SplitEnumeratorContext;
import org.jspecify.annotations.Nullable;

/** Gives each reader that asks the first share that is left, so that the rows arrive nearly in their order. */
final class Dealer implements SplitEnumerator<Share, List<Share>> {
    private final SplitEnumeratorContext<Share> context;
    private final Queue<Share> left = new PriorityQueue<>(Comparator.comparingLong(share -> share.number));

    Dealer(SplitEnumeratorContext<Share> context, List<Share> shares) {
        this.context = context;
        left.addAll(shares);
    }

    @Override
    public void handleSplitRequest(int reader, @Nullable String host) {
        if (!context.registeredReaders().containsKey(reader)) {
            return; // It has failed since it asked.
        }
        Share share = left.poll();
        if (share == null) {
            context.signalNoMoreSplits(reader);
        } else {
            context.assignSplit(share, reader);
        }
    }

    @Override
    public void addSplitsBack(List<Share> shares, int reader) {
        left.addAll(shares);
    }

    @Override
    public List<Share> snapshotState(long checkpoint) {
        return List.copyOf(left);
    }

    @Override
    public void start() {}

    @Override
    public void addReader(int reader) {}

    @Override
    public void close() {}
}
