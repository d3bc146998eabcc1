package dev.cannery.flink.internal;

import dev.cannery.engine.internal.Delivery;
import dev.cannery.engine.internal.Inbox;
import dev.cannery.engine.internal.Job;
import dev.cannery.engine.internal.JobFailure;
import dev.cannery.engine.internal.Parcel;
import dev.cannery.engine.internal.Segment;
import dev.cannery.engine.internal.Sequencer;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.function.Consumer;
import org.apache.flink.api.common.functions.AggregateFunction;
import org.apache.flink.runtime.execution.SuppressRestartsException;
import org.jspecify.annotations.Nullable;

/** The sinks in batch mode. The JobManager keeps a note of their commit, so that no later attempt makes a second. */
@SuppressWarnings("NullAway.Init")
final class BatchDelivery extends SegmentOperator {
    private static final long serialVersionUID = 1;

    private final List<Integer> shareCounts;
    private final byte[] surveyed;
    private transient Inbox inbox;
    private transient Consumer<Parcel> entrance;
    /** Null if an earlier attempt has committed. */
    private transient @Nullable Delivery delivery;

    BatchDelivery(Job job, Segment segment, List<Integer> shareCounts, Parcel surveyed) {
        super(job, segment);
        this.shareCounts = shareCounts;
        this.surveyed = surveyed.bytes();
    }

    @Override
    void start() throws IOException {
        Note note = note(new Note(0, null));
        if (note.accounts != null) {
            report(note.accounts);
            entrance = parcel -> {};
            return;
        }
        requireNoOtherCommit(note.commitsBegun);
        inbox = own(new Inbox(worker));
        inbox.add(new Parcel(surveyed));
        Delivery opened = own(new Delivery(job, worker));
        opened.open();
        delivery = opened;
        entrance = Sequencer.suits(job.layout()) ? own(new Sequencer(shareCounts, worker, opened)) : inbox::add;
    }

    @Override
    void take(Shipment shipment) {
        entrance.accept(shipment.parcel());
    }

    @Override
    public void finish() throws IOException {
        Delivery open = delivery;
        if (open == null) {
            return;
        }
        Tasks.attempt(() -> inbox.drainTo(open));
        requireNoOtherCommit(note(new Note(1, null)).commitsBegun - 1);
        try {
            open.end();
        } catch (JobFailure e) {
            // Some sinks may have committed.
            throw new SuppressRestartsException(e);
        }
        byte[] accounts = open.accounts();
        note(new Note(0, accounts));
        report(accounts);
    }

    private static void requireNoOtherCommit(int others) {
        if (others > 0) {
            throw Tasks.refusal("a task was lost while the sinks were committing, so some of them may hold this job's"
                    + " rows; look at them before you run it again");
        }
    }

    /** Adds to the JobManager's note, and gives the whole. */
    private Note note(Note addition) throws IOException {
        return getRuntimeContext()
                .getGlobalAggregateManager()
                .updateGlobalAggregate("cannery commit", addition, new Notes());
    }

    /** How many attempts have begun to commit, and the accounts of the one that has finished. */
    private static final class Note implements Serializable {
        private static final long serialVersionUID = 1;

        final int commitsBegun;
        final byte @Nullable [] accounts;

        Note(int commitsBegun, byte @Nullable [] accounts) {
            this.commitsBegun = commitsBegun;
            this.accounts = accounts;
        }
    }

    private static final class Notes implements AggregateFunction<Note, Note, Note> {
        private static final long serialVersionUID = 1;

        @Override
        public Note createAccumulator() {
            return new Note(0, null);
        }

        @Override
        public Note add(Note addition, Note sum) {
            return merge(sum, addition);
        }

        @Override
        public Note merge(Note one, Note other) {
            return new Note(
                    one.commitsBegun + other.commitsBegun, one.accounts == null ? other.accounts : one.accounts);
        }

        @Override
        public Note getResult(Note sum) {
            return sum;
        }
    }
}
