package dev.cannery.engine.internal;

import static java.util.Objects.requireNonNull;

import dev.cannery.api.run.Source;
import dev.cannery.internal.graph.Vertex;
import dev.cannery.internal.run.SplitReader;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads an unbounded source. A batch may end between any two splits. */
public final class StreamReadTask extends SendingTask {
    private final long epoch;
    private final @Nullable String start;
    private @Nullable Source<?> source;
    private @Nullable SplitReader<?> reader;
    private long splits;

    /** How far the source had been read at some moment. */
    public record Mark(long splits, @Nullable String position) {}

    /**
     * A task that starts at a saved position, or with none at the beginning.
     *
     * @param epoch greater than that of any earlier attempt whose packets may still be waiting somewhere
     */
    public StreamReadTask(
            Job job, int segment, TaskResources resources, long epoch, @Nullable String start, Consumer<Packet> out) {
        super(job, segment, resources, out);
        this.epoch = epoch;
        this.start = start;
    }

    @Override
    void start() throws Exception {
        Vertex.Read read = (Vertex.Read) head;
        Source<?> made = fragment.make(node, read.source(), fragment.context(node));
        SplitReader.requireSplits(node, made);
        made.open();
        if (start != null) {
            made.resume(start);
        }
        SequenceClock.append(clock.set(segment.index()), epoch);
        source = made;
        reader = fragment.splitReader(read, made);
    }

    /**
     * Waits for the next split, on a thread of its own that may be interrupted.
     *
     * @return what the task's thread must run before the next call, or nothing if the source has ended
     */
    public Optional<Runnable> await() {
        try {
            return await(requireNonNull(reader));
        } catch (RuntimeException e) {
            throw new JobFailure(fragment, e);
        }
    }

    private <P> Optional<Runnable> await(SplitReader<P> from) {
        return Optional.ofNullable(from.next())
                .map(split -> () -> attempt(() -> {
                    splits++;
                    from.read(split);
                    sendMetrics();
                }));
    }

    public Mark mark() {
        String position = requireNonNull(source).position();
        return new Mark(splits, position == null ? start : position);
    }

    /** Tells the source that nothing before a mark will be asked for again. */
    public void committed(Mark mark) {
        attempt(() -> {
            if (mark.splits() == splits) {
                requireNonNull(source).committed();
            } else if (mark.position() != null) {
                requireNonNull(source).committedUpTo(mark.position());
            }
        });
    }
}
