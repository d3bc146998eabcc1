package dev.cannery.engine.internal;

import dev.cannery.api.run.Divisible;
import dev.cannery.internal.graph.Vertex;
import dev.cannery.internal.run.Failures;
import dev.cannery.internal.run.fragment.Fragment;
import java.util.List;

/** Divides a job's sources into shares, in the process that submits it. Keep it open until the job ends. */
public final class SourceSurvey implements AutoCloseable {
    private static final byte[] WHOLE = {};

    private final JobLayout layout;
    private final Fragment fragment;

    public SourceSurvey(Job job) {
        layout = job.layout();
        fragment = job.fragmentWithoutRows(layout);
    }

    /** Divides a source for about so many workers. One that cannot be divided has a single share. */
    public List<byte[]> shares(Segment segment, int workers) {
        return shares(segment, workers, true);
    }

    /** The same, if the survey stays open; and if not, into shares that can do without it. */
    public List<byte[]> shares(Segment segment, int workers, boolean staysOpen) {
        Vertex.Read read = (Vertex.Read) layout.head(segment);
        if (!Divisible.class.isAssignableFrom(read.type())) {
            return List.of(WHOLE);
        }
        try {
            Divisible source = (Divisible) fragment.make(read.node(), read.source(), fragment.context(read.node()));
            return staysOpen ? source.divide(workers) : source.divideAndLeave(workers);
        } catch (Exception e) {
            throw new JobFailure(fragment, Failures.of(read.node().name(), e));
        }
    }

    /** What it has counted and noted on the way, for the committer. Take it after all the shares. */
    public Packet metrics() {
        return Outbox.metrics(layout, layout.committer().index(), 0, fragment.takeMetrics());
    }

    @Override
    public void close() {
        fragment.close();
    }
}
